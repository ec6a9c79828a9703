// Where journals are stored, and which process owns each. They are never in a workspace, so a repository cannot supply one.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const JOURNAL_NAME = /^(\d+)-(\d+)-\w+\.journal$/;
const UNKNOWN_START_TIME = '0';

/** The paths of the journals that this process has open. */
export const openJournalPaths = new Set<string>();

/** The user's state directory, then a temporary directory for an account that cannot write to its home directory. */
function listCandidateDirectories(): string[] {
  const { XDG_STATE_HOME, LOCALAPPDATA, HOME } = process.env;
  // Unlike `os.homedir`, this does not throw for a user id with no account, as in some containers.
  const statePaths = [XDG_STATE_HOME, LOCALAPPDATA, HOME && path.join(HOME, '.local/state')];
  const statePath = statePaths.find((value) => value && path.isAbsolute(value));
  const temporaryPath = path.join(os.tmpdir(), `hreflens-journals-${process.getuid?.() ?? 'user'}`);
  return statePath ? [path.join(statePath, 'hreflens'), temporaryPath] : [temporaryPath];
}

/** Whether only this user can write to `directory`. Windows has no user ids, and both candidates are private there. */
function isPrivateDirectory(directory: string): boolean {
  try {
    const stats = fs.lstatSync(directory, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return false;
    return !process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0);
  } catch {
    return false;
  }
}

export function createJournalDirectory(): string {
  const candidates = listCandidateDirectories();
  for (const directory of candidates) {
    try {
      fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
      fs.accessSync(directory, fs.constants.W_OK);
    } catch {
      continue;
    }
    if (isPrivateDirectory(directory)) return directory;
  }
  throw new Error(`no private, writable directory among ${candidates.join(', ')}; set XDG_STATE_HOME`);
}

export function listJournalPaths(): string[] {
  return listCandidateDirectories()
    .filter(isPrivateDirectory)
    .flatMap((directory) =>
      fs
        .readdirSync(directory)
        .filter((name) => JOURNAL_NAME.test(name))
        .map((name) => path.join(directory, name)),
    );
}

/** Linux only. Returns `undefined` if the process has ended or there is no /proc. */
function readProcessStartTime(processId: number): string | undefined {
  try {
    // proc_pid_stat(5): the fields after the command name start with the state; the 20th is the start time.
    const status = fs.readFileSync(`/proc/${processId}/stat`, 'latin1');
    const fields = status.slice(status.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
}

/** `startTime` distinguishes a process from a later one with the same id, which is common in containers. */
function isProcessRunning(processId: number, startTime: string): boolean {
  if (startTime !== UNKNOWN_START_TIME) return readProcessStartTime(processId) === startTime;
  try {
    return process.kill(processId, 0);
  } catch {
    return false;
  }
}

/** Returns an unused path in `directory` whose name identifies this process as the owner. */
export function createJournalPath(directory: string): string {
  const suffix = Math.random().toString(36).slice(2);
  return path.join(
    directory,
    `${process.pid}-${readProcessStartTime(process.pid) ?? UNKNOWN_START_TIME}-${suffix}.journal`,
  );
}

/** Returns the id of the process that has the journal open, or `undefined` if that process has ended. */
export function findOwnerProcess(journalPath: string): number | undefined {
  const [, id, startTime] = JOURNAL_NAME.exec(path.basename(journalPath))!;
  const processId = Number(id);
  const isOpen =
    processId === process.pid ? openJournalPaths.has(journalPath) : isProcessRunning(processId, startTime!);
  return isOpen ? processId : undefined;
}
