import type { FileSystem } from '../fs/file-system.ts';
import { FileTree, type File } from '../fs/tree.ts';
import { SourceDocument } from '../resolver/source-document.ts';
import { Workspace } from '../resolver/workspace.ts';
import type { SettingsError } from '../site/configuration.ts';
import type { WorkspaceOptions } from '../site/sites.ts';
import { listBaselineErrors } from './baseline/incremental.ts';
import { IncrementalChecker } from './incremental-checker.ts';

/**
 * The engine's state for one set of workspace directories. Entry points only create it and pass it on: each operation
 * is a function in a file of its own in this directory, and returns plain data.
 */
export class LinkService {
  readonly tree: FileTree;
  readonly workspace: Workspace;
  #incrementalChecker: IncrementalChecker | undefined;

  constructor(fileSystem: FileSystem) {
    this.tree = new FileTree(fileSystem);
    this.workspace = new Workspace(this.tree, { directories: [], editorSettings: [], flags: undefined });
  }

  /** Created on first use, by the entry points that follow changes. */
  get incrementalChecker(): IncrementalChecker {
    return (this.#incrementalChecker ??= new IncrementalChecker(this.workspace));
  }

  configure(options: WorkspaceOptions): void {
    this.workspace.options = options;
    if (this.#incrementalChecker) this.#incrementalChecker.restructure();
    else this.workspace.invalidateSites();
  }

  /** The errors in the settings that were read so far, and in a baseline that the incremental checker uses. */
  get settingsErrors(): SettingsError[] {
    const baselineErrors = this.#incrementalChecker?.options.useBaseline ? listBaselineErrors(this.workspace) : [];
    return [...this.workspace.sites.configurations.errors, ...baselineErrors];
  }

  /** The configuration files of hosts and frameworks that do not parse. They stop no command. */
  get parseFailures(): Required<Omit<SettingsError, 'length'>>[] {
    const { files, configurations } = this.workspace.sites;
    return files
      .listParseFailures()
      .filter(({ file }) => !configurations.getConfiguration(file.parent).exclude?.(file))
      .map((failure) => ({ ...failure, origin: failure.file.name }));
  }

  /** With `draft`, the document has that content instead of the file's. */
  getDocument(file: File, draft?: Buffer): SourceDocument {
    return new SourceDocument(this.workspace, file, draft);
  }
}
