// The format of a write journal:
//
//     {"version": 1, "workspacePaths": […], "inode": "…"}\n    written first; it locks the workspaces
//     [step, …]\n                                              each content is replaced by its length
//     the contents, concatenated
//     the index of the current step, in 10 digits              written last, then overwritten before each step
//
// Steps before the current one are applied, steps after it are not, and the current one may be in any state.
import fs from 'node:fs';
import path from 'node:path';
import { createJournalDirectory, createJournalPath, openJournalPaths } from './journal-directory.ts';
import { writeFully, type Step } from './steps.ts';

export const JOURNAL_VERSION = 1;
const INDEX_LENGTH = 10;
const CHUNK_LENGTH = 1 << 16;

/** Every version has `version` and `workspacePaths`. */
export interface JournalHeader {
  version: number;
  workspacePaths: string[];
  /** The journal's own inode number. A copy of the file, such as a checked-out one, has another. */
  inode: string;
}

type StoredStep =
  | Exclude<Step, { type: 'content' }>
  | { type: 'content'; path: string; before: number | undefined; after: number | undefined };

const getInode = (descriptor: number) => String(fs.fstatSync(descriptor, { bigint: true }).ino);

function readBytes(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, position));
}

/** Returns the line at `position` with its line feed, or `undefined` if the file ends before one. */
function readLine(descriptor: number, position: number): Buffer | undefined {
  for (let length = CHUNK_LENGTH; ; length *= 4) {
    const bytes = readBytes(descriptor, position, length);
    const end = bytes.indexOf('\n');
    if (end >= 0) return bytes.subarray(0, end + 1);
    if (bytes.length < length) return undefined;
  }
}

/** Returns `undefined` if the journal was removed meanwhile, has no complete header, or is a copy. */
export function readJournalHeader(journalPath: string): JournalHeader | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(journalPath, 'r');
    const line = readLine(descriptor, 0);
    const header = line && (JSON.parse(line.toString()) as JournalHeader);
    return header && (header.version !== JOURNAL_VERSION || header.inode === getInode(descriptor)) ? header : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT' || error instanceof SyntaxError) return undefined;
    throw error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** A journal that this process owns. */
export class JournalFile {
  readonly path: string;
  readonly #descriptor: number;
  /** The end of what was written or read; after the steps, the position of the step index. */
  #position = 0;

  private constructor(journalPath: string, flags: 'wx' | 'r+') {
    this.path = journalPath;
    this.#descriptor = fs.openSync(journalPath, flags, 0o600);
    openJournalPaths.add(journalPath);
  }

  static create(workspacePaths: string[]): JournalFile {
    const file = new JournalFile(createJournalPath(createJournalDirectory()), 'wx');
    try {
      const header: JournalHeader = { version: JOURNAL_VERSION, workspacePaths, inode: getInode(file.#descriptor) };
      file.#append(Buffer.from(`${JSON.stringify(header)}\n`));
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /** Takes over the journal of a process that has ended. Returns `undefined` if another process did so first. */
  static claim(journalPath: string): JournalFile | undefined {
    const claimedPath = createJournalPath(path.dirname(journalPath));
    try {
      fs.renameSync(journalPath, claimedPath);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
    return new JournalFile(claimedPath, 'r+');
  }

  #append(bytes: Buffer): void {
    writeFully(this.#descriptor, bytes, this.#position);
    this.#position += bytes.length;
  }

  #read(length: number): Buffer {
    return readBytes(this.#descriptor, (this.#position += length) - length, length);
  }

  writeSteps(steps: Step[]): void {
    const stored = steps.map((step): StoredStep =>
      step.type === 'content' ? { ...step, before: step.before?.length, after: step.after?.length } : step,
    );
    this.#append(Buffer.from(`${JSON.stringify(stored)}\n`));
    for (const step of steps) {
      if (step.type !== 'content') continue;
      if (step.before) this.#append(step.before);
      if (step.after) this.#append(step.after);
    }
  }

  writeStepIndex(index: number): void {
    writeFully(this.#descriptor, Buffer.from(String(index).padStart(INDEX_LENGTH, '0')), this.#position);
  }

  /** Returns `undefined` if the owner ended before it began the first step. */
  readSteps(): { steps: Step[]; stepIndex: number } | undefined {
    this.#position = readLine(this.#descriptor, 0)!.length;
    const line = readLine(this.#descriptor, this.#position);
    if (!line) return undefined;
    this.#position += line.length;
    const readContent = (length: number | undefined) => (length === undefined ? undefined : this.#read(length));
    const steps = (JSON.parse(line.toString()) as StoredStep[]).map((step): Step =>
      step.type === 'content' ? { ...step, before: readContent(step.before), after: readContent(step.after) } : step,
    );
    const index = readBytes(this.#descriptor, this.#position, INDEX_LENGTH);
    return index.length === INDEX_LENGTH ? { steps, stepIndex: Number(index.toString()) } : undefined;
  }

  remove(): void {
    fs.unlinkSync(this.path);
  }

  close(): void {
    openJournalPaths.delete(this.path);
    fs.closeSync(this.#descriptor);
  }
}
