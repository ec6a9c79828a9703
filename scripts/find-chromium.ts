import fs from 'node:fs';
import path from 'node:path';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];

export function findChromium(): string {
  const directories = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = PROGRAMS.flatMap((program) => directories.map((directory) => path.join(directory, program)));
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its executable.');
  return found;
}
