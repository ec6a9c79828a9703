// What a command or an API call operates on: a service, its workspace, and the entries that the PATH operands name.
import { maskSecrets } from '../url/secrets.ts';
import { UserError } from '../features/edits/change.ts';
import { isWithin, isWithinAny, type FileSystem } from '../fs/file-system.ts';
import { hasGit } from '../fs/git/repository.ts';
import { decodeText } from '../fs/project-files.ts';
import { Directory, type Entry, type File } from '../fs/tree.ts';
import type { Workspace } from '../resolver/workspace.ts';
import { getRelativeSegments } from '../url/path.ts';
import { LinkService } from './link-service.ts';
import { NoticeLog } from './notices.ts';
import type { Notice } from './results.ts';

/** A PATH operand. Both forms are absolute. */
export interface SelectedPath {
  /** As given, with `.` and `..` resolved. */
  path: string;
  /** With symbolic links resolved. */
  realPath: string;
}

export interface SelectionOptions {
  /** The real path of the working directory. */
  cwd: string;
  paths: SelectedPath[];
  /** `edit` changes files at or below `paths`; `move` moves `paths` themselves. */
  access: 'read' | 'edit' | 'move';
  /** These override hreflens.json. */
  settings: { root?: string; url?: string; host?: string };
  /** Globs of further files not to check, relative to `cwd` or to the workspace. */
  exclude: string[];
}

export interface SelectionObserver {
  /** `fraction` is the part of the sources that was read. */
  onProgress?(fraction: number): void;
  /** The result is still complete. */
  onWarning?(message: string): void;
  /** The result is incomplete. */
  onError?(message: string): void;
}

export interface Platform {
  fileSystem: FileSystem;
  /** Yields `files` in order, in batches, as they are scanned. */
  scanInOrder(workspace: Workspace, files: File[]): Iterable<File[]>;
}

export class Selection {
  readonly service: LinkService;
  readonly options: SelectionOptions;
  readonly platform: Platform;
  readonly observer: SelectionObserver;
  readonly cwd: Directory;
  readonly entries: Entry[];
  readonly workspaceDirectories: Directory[];
  readonly notices = new NoticeLog(() => this.#listConfigurationNotices());
  readonly #entryPaths: Set<string>;

  constructor(platform: Platform, options: SelectionOptions, observer: SelectionObserver) {
    this.service = new LinkService(platform.fileSystem);
    this.options = options;
    this.platform = platform;
    this.observer = observer;
    this.cwd = this.service.tree.getDirectoryNode(options.cwd);
    this.entries = options.paths.map((selected) => this.#findEntry(selected));
    this.#entryPaths = new Set(this.entries.map(({ path }) => path));
    const starts = this.entries.map((entry) => (options.access === 'move' ? (entry.parent ?? entry) : entry));
    const directories = starts.map((entry) => this.#findWorkspaceDirectory(entry));
    // A move in a nested repository also updates the workspace that the command runs in.
    const cwdWorkspace = this.#findWorkspaceDirectory(this.cwd);
    const isNestedMove = options.access === 'move' && directories.some((directory) => cwdWorkspace.contains(directory));
    this.workspaceDirectories = [...new Set(isNestedMove ? [cwdWorkspace, ...directories] : directories)];
    this.service.configure({
      directories: this.workspaceDirectories,
      editorSettings: [],
      flags: { values: options.settings, directory: this.cwd, origin: 'the flags' },
    });
    this.requireValidSettings();
  }

  get workspacePaths(): string[] {
    return this.workspaceDirectories.map(({ path }) => path);
  }

  /** The path of the workspace that contains the working directory. */
  get cwdWorkspacePath(): string {
    return this.#findWorkspaceDirectory(this.cwd).path;
  }

  /** Returns the absolute `path` relative to the working directory. */
  formatPath(path: string): string {
    const prefix = this.cwd.getChildPath('');
    if (path.startsWith(prefix)) return path.slice(prefix.length) || '.';
    const [from, to] = [prefix, `${path}/`].map((absolute) => absolute.split('/')) as [string[], string[]];
    return from[0] === to[0] ? getRelativeSegments(from.slice(0, -1), to).slice(0, -1).join('/') || '.' : path;
  }

  /** Whether `path` is at or below a PATH operand. */
  containsPath(path: string): boolean {
    return isWithinAny(path, this.#entryPaths);
  }

  reportUnreadable({ path }: Entry, cause: string): void {
    const file = this.formatPath(path);
    const message = `cannot read ${file}: ${cause}`;
    if (this.notices.addUnreadable(file, message)) this.observer.onError?.(message);
  }

  listSettingsErrors(): string[] {
    return this.service.settingsErrors.map(({ file, offset, message }) => {
      if (!file) return message.replace(/^"(\w+)"/, '--$1');
      if (offset === undefined) return `${this.formatPath(file.path)}: ${message}`;
      const precedingText = decodeText(this.platform.fileSystem.read(file.path)).slice(0, offset);
      return `${this.formatPath(file.path)}:${precedingText.split(/\r\n?|\n/).length}: ${message}`;
    });
  }

  /** Throws the last settings error, after passing the others to the observer. */
  requireValidSettings(): void {
    const messages = this.listSettingsErrors().map(maskSecrets);
    for (const message of messages.slice(0, -1)) this.observer.onWarning?.(message);
    if (messages.length > 0) throw new UserError(messages.at(-1));
  }

  #listConfigurationNotices(): Notice[] {
    return this.service.parseFailures.map(({ file, offset, message }) => {
      const path = this.formatPath(file.path);
      const lines = this.service.workspace.sites.files
        .readText(file)
        .slice(0, offset)
        .split(/\r\n?|\n/);
      const position = `${lines.length}:${lines.at(-1)!.length + 1}`;
      return { code: 'invalid-configuration', file: path, message: `Not read: ${path}:${position} ${message}` };
    });
  }

  #findEntry({ path, realPath }: SelectedPath): Entry {
    // A path inside the workspace must not lead an edit out of it through a symbolic link.
    const mustStayInside = this.options.access !== 'read' && isWithin(path, this.cwdWorkspacePath);
    if (mustStayInside && !isWithin(realPath, this.cwdWorkspacePath)) {
      throw new UserError(`${this.formatPath(path)} is outside the workspace`);
    }
    const entry = this.service.tree.findEntry(realPath);
    if (!entry) throw new UserError(`no such file or directory: ${this.formatPath(path)}`);
    return entry;
  }

  #findWorkspaceDirectory(entry: Entry): Directory {
    const directory = entry instanceof Directory ? entry : entry.parent;
    return directory.getAncestors().find(hasGit) ?? (isWithin(directory.path, this.cwd.path) ? this.cwd : directory);
  }
}
