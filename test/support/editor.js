// An editor for tests, with the server in this process so that it can be given any file system.
import { PassThrough } from 'node:stream';
import { createConnection, createMessageConnection, ProposedFeatures } from 'vscode-languageserver/node';
import { nodeFileSystem } from '../../server/src/node/file-system.ts';
import { serve } from '../../server/src/lsp/serve.ts';
import { pathToUri } from '../../server/src/lsp/uris.ts';

export const CREATED = 1;
export const CHANGED = 2;
export const DELETED = 3;

export const UNWATCHING = {
  workspace: {
    applyEdit: true,
    configuration: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] },
  },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
    rename: { prepareSupport: true },
  },
  window: { workDoneProgress: true },
};
export const WATCHING = {
  ...UNWATCHING,
  workspace: { ...UNWATCHING.workspace, didChangeWatchedFiles: { dynamicRegistration: true } },
};

/** Takes a path or a URI. */
export const toUri = (name) => (/^\w\w+:/.test(name) ? name : pathToUri(name));

export class Editor {
  diagnostics = new Map();
  /** Each message from the server, as `{ method, params }`. */
  received = [];
  /** The answers to the server's requests, by method. */
  answers = {
    'workspace/configuration': ({ items }) => items.map(({ scopeUri }) => this.settings(scopeUri)),
    'workspace/applyEdit': () => ({ applied: true }),
    'hreflens/moveParticipation': () => ({ updatesImports: false, markdownUris: [] }),
  };
  buffers = new Map();
  #version = 0;

  static async start(directories, options = {}) {
    const {
      fileSystem = nodeFileSystem,
      sliceMs = 4,
      capabilities = WATCHING,
      settings = () => ({}),
      answers,
      ...rest
    } = options;
    const [up, down] = [new PassThrough(), new PassThrough()];
    serve(createConnection(ProposedFeatures.all, up, down), { fileSystem, sliceMs });
    const editor = new Editor(createMessageConnection(down, up), settings);
    Object.assign(editor.answers, answers);
    const workspaceFolders = directories.map((directory) => ({ uri: toUri(directory), name: '' }));
    const params = { processId: null, rootUri: null, workspaceFolders, capabilities, ...rest };
    editor.serverCapabilities = (await editor.request('initialize', params)).capabilities;
    await editor.notify('initialized', {});
    return editor;
  }

  constructor(connection, settings) {
    this.connection = connection;
    this.settings = settings;
    const receive = (method, params) => {
      this.received.push({ method, params });
      if (method === 'textDocument/publishDiagnostics') this.diagnostics.set(params.uri, params.diagnostics);
      return this.answers[method]?.(params) ?? null;
    };
    connection.onRequest(receive);
    connection.onNotification(receive);
    connection.onUnhandledProgress(({ value }) => receive('$/progress', value));
    connection.listen();
  }

  request(...args) {
    return this.connection.sendRequest(...args);
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  waitUntilSettled() {
    return this.request('hreflens/settled', {});
  }

  listReceived(method) {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  /** Opens the document, or replaces its text. */
  type(name, text, languageId = name.split('.').at(-1)) {
    const textDocument = { uri: toUri(name), version: ++this.#version };
    const isOpen = this.buffers.has(name);
    this.buffers.set(name, text);
    return isOpen
      ? this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] })
      : this.notify('textDocument/didOpen', { textDocument: { ...textDocument, languageId, text } });
  }

  reportSave(name) {
    return this.notify('textDocument/didSave', { textDocument: { uri: toUri(name) } });
  }

  close(name) {
    this.buffers.delete(name);
    return this.notify('textDocument/didClose', { textDocument: { uri: toUri(name) } });
  }

  /** Reports `[name, type]` pairs as a watcher does. */
  reportFileEvents(...events) {
    const changes = events.map(([name, type]) => ({ uri: toUri(name), type }));
    return this.notify('workspace/didChangeWatchedFiles', { changes });
  }

  /** Types one line, and sends a `textDocument/` request for the position of its `‸`. */
  async requestAt(method, name, line, params = {}) {
    await this.type(name, line.replace('‸', ''));
    const position = { line: 0, character: line.indexOf('‸') };
    return this.request(`textDocument/${method}`, { textDocument: { uri: toUri(name) }, position, ...params });
  }

  /** A file's codes, once all is settled. */
  async getCodes(name) {
    await this.waitUntilSettled();
    return (this.diagnostics.get(toUri(name)) ?? []).map(({ code }) => code);
  }

  /** Resolves when the server next sends `method`, without asking it to settle. */
  waitForMessage(method) {
    return new Promise((resolve) => (this.answers[method] = resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.request('shutdown');
  }
}
