// Opens a selection on the real file system, for the command and the API.
import path from 'node:path';
import type { FileSystem } from '../fs/file-system.ts';
import { Selection, type SelectionObserver, type SelectionOptions } from '../service/selection.ts';
import { createStagedFileSystem } from '../service/staged-file-system.ts';
import { fromNativePath, getRealPath, nodeFileSystem } from './file-system.ts';
import { describeRecovery, recoverInterruptedWrites } from './journal/recovery.ts';
import { scanInOrder } from './workers/scan-all.ts';

/** Relative paths are resolved against `cwd`. */
export interface SelectionRequest {
  /** The default is the process's working directory. */
  cwd?: string;
  /** The default is `cwd`. */
  paths?: string[];
  access?: SelectionOptions['access'];
  root?: string;
  url?: string;
  host?: string;
  exclude?: string[];
  /** Only what git's index records exists. */
  staged?: boolean;
  /** The default is the real file system. */
  fileSystem?: FileSystem;
  /** The process runs nothing else, so no caller waits for a single file's scan. */
  ownsProcess?: boolean;
}

/** Returns the absolute path of `operand`, with symbolic links resolved. */
export const resolveOperand = ({ cwd = '.' }: SelectionRequest, operand: string): string =>
  getRealPath(path.resolve(cwd, operand));

function resolveOptions(request: SelectionRequest): SelectionOptions {
  const { paths = [], access = 'read', root, url, host, exclude = [] } = request;
  const cwd = resolveOperand(request, '.');
  return {
    cwd,
    paths: (paths.length > 0 ? paths : ['.']).map((operand) => {
      const absolutePath = path.resolve(cwd, operand);
      return { path: fromNativePath(absolutePath), realPath: getRealPath(absolutePath, access === 'move') };
    }),
    access,
    settings: { ...(root && { root: resolveOperand(request, root) }), ...(url && { url }), ...(host && { host }) },
    exclude,
  };
}

/** First undoes any batch that a killed run left in the workspace. */
export function openSelection(request: SelectionRequest, observer: SelectionObserver = {}): Selection {
  const operandPaths = ['.', ...(request.paths ?? [])].map((operand) => resolveOperand(request, operand));
  for (const recovery of recoverInterruptedWrites(operandPaths)) {
    for (const message of describeRecovery(recovery)) observer.onWarning?.(message);
  }
  const scanOptions = {
    isInteractive: !request.ownsProcess,
    onWorkerFailure: (cause: string) =>
      observer.onWarning?.(`a worker thread died (${cause}); its files were read again`),
  };
  const options = resolveOptions(request);
  const createSelection = (fileSystem: FileSystem) =>
    new Selection(
      { fileSystem, scanInOrder: (workspace, files) => scanInOrder(workspace, files, scanOptions) },
      options,
      observer,
    );
  const selection = createSelection(request.fileSystem ?? nodeFileSystem);
  if (!request.staged) return selection;
  // During `git commit -a` or `git commit PATH`, the index to be committed is a temporary file.
  const { GIT_INDEX_FILE } = process.env;
  const views = selection.workspacePaths.map((workTreePath) => ({
    workTreePath,
    indexPath:
      GIT_INDEX_FILE && workTreePath === selection.cwdWorkspacePath
        ? fromNativePath(path.resolve(workTreePath, GIT_INDEX_FILE))
        : undefined,
  }));
  return createSelection(views.reduce(createStagedFileSystem, selection.platform.fileSystem));
}
