// The client's open documents, and the mapping between its URIs and the service's paths.
import type {
  Location,
  Range,
  TextDocumentContentChangeEvent,
  TextDocumentItem,
  TextDocumentPositionParams,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { UserError, type EditorService } from '../service/editor/editor-service.ts';
import type { FilePosition, FileRange } from '../service/editor/results.ts';
import { pathToUri, uriToPath } from './uris.ts';

interface OpenDocument {
  path: string;
  textDocument: TextDocument;
  isFile: boolean;
  /** The file existed at some time since the client last opened or changed the document. */
  hadFile: boolean;
  /**
   * The client holds the document although its file was moved or deleted, and does not show it. The service does not
   * have its text: an edit to it would recreate the file.
   */
  isDetached: boolean;
}

export class Documents {
  readonly #service: EditorService;
  readonly #documentsByUri = new Map<string, OpenDocument>();
  /** A path has many equivalent URIs, and a client recognizes only the one that it sent. */
  readonly #urisByPath = new Map<string, string>();
  readonly #changedDocuments = new Set<OpenDocument>();
  /** `undefined` if the client does not report its tabs. */
  #tabUris: Set<string> | undefined;
  #revision = 0;

  constructor(service: EditorService) {
    this.#service = service;
  }

  /** Increases whenever a document is opened, changed or closed. */
  get revision(): number {
    return this.#revision;
  }

  open({ uri, languageId, version, text }: TextDocumentItem): void {
    const textDocument = TextDocument.create(uri, languageId, version, text);
    const filePath = uriToPath(uri);
    const path = this.#service.openDocument(filePath ? { path: filePath } : { name: uri }, languageId);
    const document = { path, textDocument, isFile: filePath !== undefined, hadFile: false, isDetached: false };
    this.#urisByPath.set(path, uri);
    this.#documentsByUri.set(uri, document);
    this.#markChanged(document);
  }

  change(uri: string, version: number, changes: TextDocumentContentChangeEvent[]): void {
    const document = this.#documentsByUri.get(uri);
    if (!document) return;
    TextDocument.update(document.textDocument, changes, version);
    document.hadFile = false;
    this.#markChanged(document);
  }

  close(uri: string): void {
    const document = this.#documentsByUri.get(uri);
    if (!document) return;
    this.#documentsByUri.delete(uri);
    this.#changedDocuments.delete(document);
    this.#revision++;
    this.#service.closeDocument(document.path);
  }

  /** Returns the URIs that had no tab before. */
  setTabs(uris: string[]): string[] {
    const previousUris = this.#tabUris;
    this.#tabUris = new Set(uris);
    this.updateAttachments();
    return uris.filter((uri) => !previousUris?.has(uri));
  }

  hasTab(uri: string): boolean {
    return this.#tabUris?.has(uri) === true;
  }

  /** Call it after file events were applied to the service. */
  updateAttachments(): void {
    for (const document of this.#documentsByUri.values()) {
      if (this.#shouldDetach(document) !== document.isDetached) this.#markChanged(document);
    }
  }

  /** Passes each changed text to the service, once however many keystrokes made it. */
  flush(): void {
    for (const document of this.#changedDocuments) {
      this.#changedDocuments.delete(document);
      document.isDetached = this.#shouldDetach(document);
      this.#service.setBuffer(document.path, document.isDetached ? undefined : document.textDocument.getText());
    }
  }

  /** Returns `undefined` for a detached document, and for a URI that is neither open nor a file's. */
  getPath(uri: string): string | undefined {
    const document = this.#documentsByUri.get(uri);
    if (!document) return uriToPath(uri);
    return document.isDetached ? undefined : document.path;
  }

  /** Returns `undefined`, which selects the workspace, only if there is no `uri`. */
  getScopePath(uri: string | null | undefined): string | undefined {
    const path = uri ? this.getPath(uri) : undefined;
    if (uri && path === undefined) throw new UserError(`${uri} is not a file.`);
    return path;
  }

  getUri(path: string): string {
    return this.#urisByPath.get(path) ?? pathToUri(path);
  }

  getVersion(uri: string): number | null {
    return this.#documentsByUri.get(uri)?.textDocument.version ?? null;
  }

  toFilePosition({ textDocument, position }: TextDocumentPositionParams): FilePosition | undefined {
    const path = this.getPath(textDocument.uri);
    return path === undefined ? undefined : { path, position };
  }

  toFileRange(uri: string, range: Range): FileRange | undefined {
    const path = this.getPath(uri);
    return path === undefined ? undefined : { path, range };
  }

  toLocation({ path, range }: FileRange): Location {
    return { uri: this.getUri(path), range };
  }

  #markChanged(document: OpenDocument): void {
    this.#changedDocuments.add(document);
    this.#revision++;
  }

  /** A client that does not report its tabs is taken to show a document from the time that it opens or changes it. */
  #shouldDetach(document: OpenDocument): boolean {
    if (!document.isFile) return false;
    const hasFile = this.#service.hasFile(document.path);
    document.hadFile ||= hasFile;
    return !hasFile && (this.#tabUris ? !this.#tabUris.has(document.textDocument.uri) : document.hadFile);
  }
}
