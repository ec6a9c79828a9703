// A Language Server Protocol client over stdio, for benchmarks and tests.
import { spawn, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  ConfigurationRequest,
  createMessageConnection,
  DidChangeTextDocumentNotification,
  DidOpenTextDocumentNotification,
  InitializedNotification,
  InitializeRequest,
  PublishDiagnosticsNotification,
  RegistrationRequest,
  StreamMessageReader,
  StreamMessageWriter,
  type ClientCapabilities,
  type Diagnostic,
  type InitializeParams,
  type MessageConnection,
  type NotificationType,
  type Range,
  type RequestParam,
  type RequestType,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { Requests } from '../shared/protocol.ts';

const PATIENCE_SECONDS = 120;

const CAPABILITIES: ClientCapabilities = {
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    fileOperations: { willRename: true, didRename: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    publishDiagnostics: {},
    codeAction: {
      isPreferredSupport: true,
      codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'refactor', 'source'] } },
    },
  },
};

/** A file's URI, spelled as VS Code spells it. */
export const toUri = (file: string): string => URI.file(file).toString();

export class LspClient implements AsyncDisposable {
  /** The latest diagnostics of each URI. */
  readonly diagnostics = new Map<string, Diagnostic[]>();
  /** For what the methods below do not cover, such as cancellation or the server's own requests. */
  readonly connection: MessageConnection;
  readonly #server: ChildProcess;
  readonly #exited: Promise<void>;
  /** Each is called after every push of diagnostics. */
  readonly #watchers = new Set<() => void>();
  /** Each fails one wait that is under way. */
  readonly #waits = new Set<(reason: string) => void>();

  /** Runs `node ...args` with `directory` as its workspace. `overrides` replace the parameters of `initialize`. */
  static async start(args: string[], directory: string, overrides: Partial<InitializeParams> = {}): Promise<LspClient> {
    const client = new LspClient(args, directory);
    try {
      await client.request(InitializeRequest.type, {
        processId: process.pid,
        rootUri: toUri(directory),
        workspaceFolders: [{ uri: toUri(directory), name: path.basename(directory) }],
        capabilities: CAPABILITIES,
        ...overrides,
      });
      await client.notify(InitializedNotification.type, {});
      return client;
    } catch (error) {
      await client.stop();
      throw error;
    }
  }

  private constructor(args: string[], directory: string) {
    const server = spawn(process.execPath, args, { cwd: directory, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#server = server;
    const reader = new StreamMessageReader(server.stdout);
    // If the server is stopped in the middle of a message, this timer repeats for ever and keeps the process alive.
    reader.partialMessageTimeout = 0;
    this.connection = createMessageConnection(reader, new StreamMessageWriter(server.stdin));
    this.connection.onRequest(ConfigurationRequest.type, ({ items }) => items.map(() => ({})));
    this.connection.onRequest(RegistrationRequest.type, () => {});
    this.connection.onNotification(PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
      this.diagnostics.set(uri, diagnostics);
      for (const watcher of this.#watchers) watcher();
    });
    this.connection.listen();
    this.#exited = new Promise((resolve) => {
      server.on('close', (status, signal) => {
        for (const fail of this.#waits) fail(`the server exited with ${signal ?? status}`);
        this.connection.dispose();
        resolve();
      });
    });
  }

  get pid(): number {
    return this.#server.pid!;
  }

  request<Params, Result>(type: RequestType<Params, Result, unknown>, params: RequestParam<Params>): Promise<Result> {
    return this.#wait(type.method, this.connection.sendRequest(type, params));
  }

  /** Sends one of hreflens's own requests. */
  ask<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    return this.#wait(method, this.connection.sendRequest(method, params));
  }

  notify<Params>(type: NotificationType<Params>, params: RequestParam<Params>): Promise<void> {
    return this.connection.sendNotification(type, params);
  }

  /** Resolves once every change sent so far is analysed and its diagnostics are here. */
  async settled(): Promise<void> {
    await this.ask('hreflens/settled', {});
  }

  /** Resolves with the diagnostics of `uri`, as soon as the server has pushed any that are `ready`. */
  published(uri: string, ready: (diagnostics: Diagnostic[]) => boolean = () => true): Promise<Diagnostic[]> {
    const { promise, resolve } = Promise.withResolvers<Diagnostic[]>();
    const watcher = () => {
      const diagnostics = this.diagnostics.get(uri);
      if (diagnostics && ready(diagnostics)) resolve(diagnostics);
    };
    this.#watchers.add(watcher);
    watcher();
    return this.#wait(`the diagnostics of ${uri}`, promise).finally(() => this.#watchers.delete(watcher));
  }

  /** Resolves with the first diagnostic of `uri` that `matches`, as soon as there is one. */
  async diagnostic(uri: string, matches: (diagnostic: Diagnostic) => boolean): Promise<Diagnostic> {
    const diagnostics = await this.published(uri, (pushed) => pushed.some(matches));
    return diagnostics.find(matches)!;
  }

  async open(file: string, text = fs.readFileSync(file, 'utf8')): Promise<TextDocument> {
    const textDocument = { uri: toUri(file), languageId: path.extname(file).slice(1), version: 1, text };
    await this.notify(DidOpenTextDocumentNotification.type, { textDocument });
    return TextDocument.create(textDocument.uri, textDocument.languageId, textDocument.version, text);
  }

  /** Sends an incremental change, and applies it to `document`. */
  async edit(document: TextDocument, range: Range, text: string): Promise<void> {
    const textDocument = { uri: document.uri, version: document.version + 1 };
    const contentChanges = [{ range, text }];
    TextDocument.update(document, contentChanges, textDocument.version);
    await this.notify(DidChangeTextDocumentNotification.type, { textDocument, contentChanges });
  }

  /** Ends the server's process, and resolves when it is gone. */
  stop(): Promise<void> {
    this.#server.kill();
    return this.#exited;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  /** Turns a server that crashes or hangs into an error that says what was awaited. */
  #wait<Result>(awaited: string, answer: Promise<Result>): Promise<Result> {
    const { promise: failure, reject } = Promise.withResolvers<never>();
    const fail = (reason: string) => reject(new Error(`Waiting for ${awaited}: ${reason}`));
    const timer = setTimeout(fail, PATIENCE_SECONDS * 1000, `nothing came in ${PATIENCE_SECONDS} s`);
    this.#waits.add(fail);
    return Promise.race([answer, failure]).finally(() => {
      clearTimeout(timer);
      this.#waits.delete(fail);
    });
  }
}
