// One client's session. It passes the client's changes to the service, and runs requests once the service has them.
import {
  DidChangeWatchedFilesNotification,
  ErrorCodes,
  FileChangeType,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver';
import { OPEN_DOCUMENTS_REQUEST, TABS_NOTIFICATION, type DocumentEncoding } from '../../../shared/protocol.ts';
import { sanitizeText } from '../service/display.ts';
import { EditorService, StaleSourceError, UserError, type FileSystem } from '../service/editor/editor-service.ts';
import { findLossyBuffer } from '../service/editor/encodings.ts';
import type { EncodingCheck } from '../service/editor/results.ts';
import { readClientFeatures, type ClientFeatures } from './capabilities.ts';
import { Configuration } from './configuration.ts';
import { Publisher } from './diagnostics.ts';
import { Documents } from './documents.ts';
import { logError } from './messages.ts';
import { Scheduler } from './scheduler.ts';
import { uriToPath } from './uris.ts';

/** Lets the first document and its first hover precede indexing. */
const START_DELAY_MS = 60;
/** VS Code's watcher starts some seconds after its window, and does not report earlier changes. */
const WATCHER_START_MS = 10_000;

export interface Environment {
  fileSystem: FileSystem;
  /** The maximum time for which background work delays a message. */
  sliceMs: number;
}

type Handler<Params, Result> = (params: Params, token: CancellationToken) => Result | Promise<Result>;

export const createCancellationError = (): ResponseError =>
  new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled');

function toResponseError(error: unknown): unknown {
  if (error instanceof UserError) return new ResponseError(LSPErrorCodes.RequestFailed, sanitizeText(error.message));
  if (!(error instanceof StaleSourceError)) return error;
  return new ResponseError(LSPErrorCodes.ContentModified, `${error.file.name}: ${error.message}`);
}

export class Session {
  readonly connection: Connection;
  readonly client: ClientFeatures;
  readonly service: EditorService;
  readonly documents: Documents;
  readonly configuration: Configuration;
  readonly #scheduler: Scheduler;
  #isWatching: boolean;
  #pollTimer: NodeJS.Timeout | undefined;
  #reopening: Promise<unknown> = Promise.resolve();
  readonly #stopController = new AbortController();

  constructor(connection: Connection, params: InitializeParams, { fileSystem, sliceMs }: Environment) {
    this.connection = connection;
    this.client = readClientFeatures(params);
    this.service = new EditorService(fileSystem);
    this.documents = new Documents(this.service);
    this.configuration = new Configuration(connection, this.client, this.service, params);
    this.#isWatching = this.client.fileWatching;
    this.#scheduler = new Scheduler(this.service, {
      connection,
      publisher: new Publisher(connection, this.documents),
      applyChanges: () => this.#applyChanges(),
      listSettingsErrors: () => this.configuration.errors,
      sliceMs,
    });
  }

  get stopSignal(): AbortSignal {
    return this.#stopController.signal;
  }

  /** Call it after `initialized`. */
  start(): void {
    this.configuration.start(() => this.scheduleCheck());
    this.#listenToFileEvents();
    this.#listenToDocuments();
    this.#scheduler.schedule(START_DELAY_MS);
  }

  /** Call it after `shutdown`. */
  stop(): void {
    this.#stopController.abort(createCancellationError());
    clearTimeout(this.#pollTimer);
    this.#scheduler.stop();
  }

  /** Wraps the handler of a request that reads only the files that it names. It runs at once, also during indexing. */
  handleImmediately<Params, Result>(handler: Handler<Params, Result>) {
    return async (params: Params, token: CancellationToken): Promise<Result> => {
      if (this.stopSignal.aborted) throw new ResponseError(ErrorCodes.InvalidRequest, 'The server is shut down');
      await this.#applyChanges();
      if (token.isCancellationRequested) throw createCancellationError();
      try {
        return await handler(params, token);
      } catch (error) {
        throw toResponseError(error);
      }
    };
  }

  /** Wraps the handler of a request that requires a complete index. */
  handleWhenSettled<Params, Result>(handler: Handler<Params, Result>) {
    return this.handleImmediately(async (params: Params, token) => {
      await this.waitUntilSettled(token);
      return handler(params, token);
    });
  }

  /** Resolves once every change so far is analysed and its diagnostics are sent. */
  async waitUntilSettled(token: CancellationToken): Promise<void> {
    const { promise: cancellation, reject } = Promise.withResolvers<never>();
    const listener = token.onCancellationRequested(() => reject(createCancellationError()));
    const pending = Promise.all([this.service.fileEvents.waitForPolls(), this.#reopening]);
    await Promise.race([pending.then(() => this.#scheduler.settle()), cancellation]).finally(() => listener.dispose());
  }

  scheduleCheck(): void {
    this.#scheduler.schedule();
  }

  /** Has the extension open each file in its actual encoding. Returns the paths for which that succeeded. */
  async openInEncodings(checks: EncodingCheck[], { isForEdit }: { isForEdit: boolean }): Promise<Set<string>> {
    const documents = checks.map(({ path, ...check }): DocumentEncoding => ({
      uri: this.documents.getUri(path),
      ...check,
    }));
    const openedUris = new Set(
      await this.connection.sendRequest<string[]>(OPEN_DOCUMENTS_REQUEST, { documents, isForEdit }),
    );
    return new Set(checks.filter((_, index) => openedUris.has(documents[index]!.uri)).map(({ path }) => path));
  }

  #listenToFileEvents(): void {
    const { connection } = this;
    if (this.#isWatching) {
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
        .catch(() => (this.#isWatching = false));
      this.#pollTimer = setTimeout(() => this.#poll(), WATCHER_START_MS).unref();
    }
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri, type } of changes) this.#addFileEvent(uri, type === FileChangeType.Changed);
    });
    // These arrive before the watcher's events, and so before the user's next refactoring.
    const addCreatedOrDeleted = (uris: string[]) => uris.forEach((uri) => this.#addFileEvent(uri, false));
    connection.workspace.onDidCreateFiles(({ files }) => addCreatedOrDeleted(files.map(({ uri }) => uri)));
    connection.workspace.onDidDeleteFiles(({ files }) => addCreatedOrDeleted(files.map(({ uri }) => uri)));
    connection.workspace.onDidRenameFiles(({ files }) =>
      addCreatedOrDeleted(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])),
    );
  }

  #listenToDocuments(): void {
    const { connection, documents } = this;
    connection.onDidOpenTextDocument(({ textDocument }) => {
      documents.open(textDocument);
      this.#pollUnlessWatched(textDocument.uri);
      if (documents.hasTab(textDocument.uri)) this.#reopenLossyBuffers([textDocument.uri]);
      this.scheduleCheck();
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      documents.change(uri, version, contentChanges);
      this.scheduleCheck();
    });
    connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
      this.#addFileEvent(uri, true);
      this.#pollUnlessWatched(uri);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      documents.close(uri);
      this.scheduleCheck();
    });
    connection.onNotification(TABS_NOTIFICATION, ({ uris }: { uris: string[] }) => {
      this.#reopenLossyBuffers(documents.setTabs(uris));
      this.scheduleCheck();
    });
  }

  /** A page that is shown in the wrong encoding is destroyed by the first save, whoever edits it. */
  #reopenLossyBuffers(uris: string[]): void {
    this.#reopening = this.#reopening
      .then(async () => {
        await this.#applyChanges();
        const paths = uris.flatMap((uri) => this.documents.getPath(uri) ?? []);
        const checks = paths.flatMap((path) => findLossyBuffer(this.service, path) ?? []);
        if (checks.length > 0) await this.openInEncodings(checks, { isForEdit: false });
      })
      .catch((error) => logError(this.connection, error));
  }

  /** Passes the changes received so far to the service. Returns false if some are left for another call. */
  async #applyChanges(): Promise<boolean> {
    await this.configuration.waitUntilLoaded();
    const { fileEvents } = this.service;
    try {
      this.documents.flush();
      if (fileEvents.isEmpty) return true;
      fileEvents.applyBatch();
      this.documents.updateAttachments();
      this.documents.flush();
      return fileEvents.isEmpty;
    } catch (error) {
      // The change that failed is dropped, so the next call continues with the rest.
      logError(this.connection, error);
      return false;
    }
  }

  #addFileEvent(uri: string, isEdit: boolean): void {
    const path = uriToPath(uri);
    if (path !== undefined) this.service.fileEvents.add({ path, isEdit });
    this.scheduleCheck();
  }

  /** Changes that no watcher reports are found after a save or an open. No watcher covers paths outside the workspace. */
  #pollUnlessWatched(uri: string): void {
    const path = uriToPath(uri);
    const isWatched = this.#isWatching && (path === undefined || this.service.isInWorkspace(path));
    if (!isWatched) this.#poll();
  }

  #poll(): void {
    this.service.fileEvents.poll(() => this.scheduleCheck());
  }
}
