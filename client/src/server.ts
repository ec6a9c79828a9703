// The language server's process, and typed requests to it.
import * as vscode from 'vscode';
import {
  CompletionRequest,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  LanguageClient,
  RevealOutputChannelOn,
  State,
  TransportKind,
  WorkDoneProgress,
  type WorkDoneProgressReport,
  type RenameFilesParams,
} from 'vscode-languageclient/node';
import {
  CHANGED_NOTIFICATION,
  MOVE_PARTICIPATION_REQUEST,
  OPEN_DOCUMENTS_REQUEST,
  UNUPDATED_REFERENCES_NOTIFICATION,
  type OpenDocumentsParams,
  type Requests,
  type UnupdatedReference,
} from '../../shared/protocol.ts';
import { removeDuplicateCompletions } from './built-in/completion.ts';
import { DiagnosticFilter } from './built-in/diagnostics.ts';
import { createLocationFilter } from './built-in/locations.ts';
import { getMoveParticipation } from './built-in/move-participants.ts';
import { DocumentRetainer } from './documents/document-retainer.ts';
import { openInEncodings } from './documents/encodings.ts';
import { createSynchronizationFeature } from './documents/synchronization.ts';
import { SETTINGS_FILES, SOURCES } from './sources.ts';

export class Server {
  readonly log = vscode.window.createOutputChannel('hreflens', { log: true });
  readonly #changeEmitter = new vscode.EventEmitter<void>();
  readonly #referencesEmitter = new vscode.EventEmitter<UnupdatedReference[]>();
  readonly #retainer = new DocumentRetainer();
  readonly #diagnosticFilter = new DiagnosticFilter();
  readonly #client: LanguageClient;
  #started: Promise<void> | undefined;

  /** Fires when any result may have changed: after a round of diagnostics, a start or a stop. */
  readonly onDidChange = this.#changeEmitter.event;

  readonly onDidListUnupdatedReferences = this.#referencesEmitter.event;

  constructor(module: string) {
    const filterDefinitions = createLocationFilter('vscode.executeDefinitionProvider');
    const filterReferences = createLocationFilter('vscode.executeReferenceProvider');
    this.#client = new LanguageClient(
      'hreflens',
      { module, args: ['lsp'], transport: TransportKind.ipc },
      {
        documentSelector: [...SOURCES, SETTINGS_FILES],
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          provideCompletionItem: removeDuplicateCompletions,
          provideDefinition: (document, position, token, next) =>
            filterDefinitions(document, position, () => next(document, position, token)),
          provideReferences: (document, position, context, token, next) =>
            filterReferences(document, position, () => next(document, position, context, token)),
          handleDiagnostics: this.#diagnosticFilter.handleDiagnostics,
        },
      },
    );
    this.#client.registerFeature(createSynchronizationFeature(this.#client));
    this.#client.onRequest(OPEN_DOCUMENTS_REQUEST, ({ documents, isForEdit }: OpenDocumentsParams) =>
      openInEncodings(documents, isForEdit ? this.#retainer : undefined, this.log),
    );
    this.#client.onNotification(
      UNUPDATED_REFERENCES_NOTIFICATION,
      ({ references }: { references: UnupdatedReference[] }) => this.#referencesEmitter.fire(references),
    );
    this.#client.onRequest(MOVE_PARTICIPATION_REQUEST, ({ files }: RenameFilesParams) => getMoveParticipation(files));
    this.#client.onNotification(CHANGED_NOTIFICATION, () => this.#changeEmitter.fire());
    this.#client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.#diagnosticFilter.clear();
      if (newState !== State.Starting) this.#changeEmitter.fire();
    });
  }

  get isRunning(): boolean {
    return this.#client.isRunning();
  }

  /** Turns the protocol's values into VS Code's. */
  get toEditor(): LanguageClient['protocol2CodeConverter'] {
    return this.#client.protocol2CodeConverter;
  }

  /** Turns VS Code's values into the protocol's. */
  get toProtocol(): LanguageClient['code2ProtocolConverter'] {
    return this.#client.code2ProtocolConverter;
  }

  /** Starts the server on the first call. The language client reports a failure itself. */
  start(): Promise<void> {
    return (this.#started ??= this.#launch());
  }

  async restart(): Promise<void> {
    await this.#started;
    // A server that hangs fails to stop in time, and is killed.
    if (this.isRunning) await this.#client.stop().catch((error: Error) => this.log.error(error));
    await (this.#started = this.#launch());
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method]['result']> {
    await this.start();
    // An undefined token would be sent as a second parameter.
    return token ? this.#client.sendRequest(method, params, token) : this.#client.sendRequest(method, params);
  }

  onProgress(workDoneToken: string, listener: (report: WorkDoneProgressReport) => void): vscode.Disposable {
    return this.#client.onProgress(WorkDoneProgress.type, workDoneToken, (value) => {
      if (value.kind === 'report') listener(value);
    });
  }

  async hasCompletions(document: vscode.TextDocument, position: vscode.Position): Promise<boolean> {
    const params = this.toProtocol.asTextDocumentPositionParams(document, position);
    const items = this.isRunning && (await this.#client.sendRequest(CompletionRequest.type, params));
    return Array.isArray(items) && items.length > 0;
  }

  /** Tells the server of a write at once. The file watcher would too, but after the next request. */
  async reportWritten(uris: vscode.Uri[]): Promise<void> {
    const changes = uris.map((uri) => ({ uri: uri.toString(), type: FileChangeType.Changed }));
    await this.#client.sendNotification(DidChangeWatchedFilesNotification.method, { changes });
  }

  async dispose(): Promise<void> {
    await this.#client.dispose();
    this.#changeEmitter.dispose();
    this.#referencesEmitter.dispose();
    this.#retainer.dispose();
    this.#diagnosticFilter.dispose();
    this.log.dispose();
  }

  async #launch(): Promise<void> {
    void vscode.commands.executeCommand('setContext', 'hreflens.inUse', true);
    await this.#client.start().catch((error: Error) => this.log.error(error));
  }
}
