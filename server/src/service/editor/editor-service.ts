import { SITE_SETTINGS } from '../../../../shared/settings.ts';
import { resolveFilePath, type FileSystem } from '../../fs/file-system.ts';
import { PolledFileSystem } from '../../fs/polled-file-system.ts';
import type { File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import { isExcluded } from '../../site/walk.ts';
import type { Span } from '../../text/span.ts';
import { LinkService } from '../link-service.ts';
import { FileEventQueue } from './file-events.ts';
import type { FilePosition, FileRange } from './results.ts';
import { pickSettings, SETTINGS_ORIGIN } from './settings.ts';

export { UserError } from '../../features/edits/change.ts';
export { StaleSourceError } from '../../resolver/workspace.ts';
export type { FileSystem };

export const normalizePath = (path: string): string => resolveFilePath('/', path);

export interface WorkspaceFolder {
  path: string;
  /** The editor's unvalidated `hreflens` settings for this folder. */
  settings: unknown;
}

/** A `LinkService` with an editor's buffers over the file system. The operations beside this file address files by path. */
export class EditorService extends LinkService {
  readonly fileEvents: FileEventQueue;
  /** By path. An untitled buffer is found only here. */
  readonly #openFiles = new Map<string, File>();

  constructor(fileSystem: FileSystem) {
    const polledFileSystem = new PolledFileSystem(fileSystem);
    super(polledFileSystem);
    this.fileEvents = new FileEventQueue(this, polledFileSystem);
    // Creates the incremental checker, which must exist before the first request infers a site.
    this.incrementalChecker.restructure();
  }

  setWorkspaceFolders(folders: WorkspaceFolder[]): void {
    const editorSettings = folders.map(({ path, settings }) => ({
      directory: this.tree.getDirectoryNode(path),
      values: pickSettings(settings, SITE_SETTINGS),
      origin: SETTINGS_ORIGIN,
    }));
    this.configure({ directories: editorSettings.map(({ directory }) => directory), editorSettings, flags: undefined });
  }

  isInWorkspace(path: string): boolean {
    return this.workspace.containsPath(path);
  }

  /** Whether the file system has a file at `path`, as of the events applied so far. */
  hasFile(path: string): boolean {
    return this.tree.findEntry(path) !== undefined;
  }

  /** Registers an open document, and returns the path that identifies it. `name` identifies one that is not a file. */
  openDocument(location: { path: string } | { name: string }, languageId: string): string {
    const parent = this.workspace.options.directories[0] ?? this.tree.getDirectoryNode('/untitled:');
    // No file name contains `/`, so a leading one marks an untitled buffer.
    const file = 'path' in location ? this.tree.getFileNode(location.path) : parent.getFileNode(`/${location.name}`);
    file.editorLanguageId = languageId;
    this.#openFiles.set(file.path, file);
    return file.path;
  }

  /** With `text` undefined, the file system's content applies again. */
  setBuffer(path: string, text: string | undefined): void {
    this.incrementalChecker.setBuffer(this.getFile(path), text === undefined ? undefined : Buffer.from(text));
  }

  closeDocument(path: string): void {
    const file = this.getFile(path);
    file.editorLanguageId = undefined;
    this.setBuffer(path, undefined);
    this.#openFiles.delete(path);
  }

  getFile(path: string): File {
    return this.#openFiles.get(path) ?? this.tree.getFileNode(path);
  }

  /** Returns `undefined` if the file at `path` is not a source. */
  findDocument(path: string): SourceDocument | undefined {
    const file = this.getFile(path);
    return getLanguage(file) && this.getDocument(file);
  }

  /** Returns the source at `path` if it is one, or with `path` undefined the workspace's sources that are not excluded. */
  listSources(path: string | undefined): File[] {
    if (path !== undefined) return [this.getFile(path)].filter((file) => getLanguage(file));
    return this.incrementalChecker.listSources().filter((file) => !isExcluded(this.workspace.sites, file));
  }

  findCursor({ path, position }: FilePosition): { document: SourceDocument; offset: number } | undefined {
    const document = this.findDocument(path);
    return document && { document, offset: document.text.toOffset(position) };
  }

  findSelection({ path, range }: FileRange): { document: SourceDocument; span: Span } | undefined {
    const document = this.findDocument(path);
    return document && { document, span: document.text.toSpan(range) };
  }
}
