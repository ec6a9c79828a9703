import fs from 'node:fs';
import path from 'node:path';

/** Maps each path below `directory`, except `.git`, to its mode and its bytes or its symbolic link's target. */
export function takeSnapshot(directory, prefix = '') {
  const entries = fs.readdirSync(path.join(directory, prefix)).flatMap((name) => {
    const relativePath = path.join(prefix, name);
    const file = path.join(directory, relativePath);
    const stats = fs.lstatSync(file);
    if (name === '.git') return [];
    if (stats.isDirectory()) return [[relativePath, ''], ...Object.entries(takeSnapshot(directory, relativePath))];
    const content = stats.isSymbolicLink() ? fs.readlinkSync(file) : fs.readFileSync(file, 'latin1');
    return [[relativePath, `${stats.mode.toString(8)} ${content}`]];
  });
  return Object.fromEntries(entries);
}
