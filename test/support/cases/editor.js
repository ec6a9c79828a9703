// Drives the built language server as an editor does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { FileChangeType } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { LspClient, toUri } from '../../../bench/lsp-client.ts';
import { CLI } from '../command.js';
import { writeFiles } from '../directory.js';

const SEVERITY_NAMES = { 1: 'error', 2: 'warning', 3: 'info', 4: 'hint' };

/** Files are named by their paths in the workspace. */
export class Editor {
  #client;
  #directory;
  #encodings;
  /** @type {Map<string, TextDocument>} */
  #buffers = new Map();

  /** `encodings` maps a file to its encoding. */
  static async start(directory, encodings = new Map()) {
    return new Editor(await LspClient.start([CLI, 'lsp', '--stdio'], directory), directory, encodings);
  }

  constructor(client, directory, encodings) {
    this.#client = client;
    this.#directory = directory;
    this.#encodings = encodings;
  }

  [Symbol.asyncDispose]() {
    return this.#client.stop();
  }

  getRelativePath(uri) {
    return path.relative(this.#directory, fileURLToPath(uri));
  }

  request(method, params) {
    return this.#client.connection.sendRequest(method, params);
  }

  getText(file) {
    if (this.#buffers.has(file)) return this.#buffers.get(file).getText();
    return new TextDecoder(this.#encodings.get(file)).decode(fs.readFileSync(this.#getPath(file)));
  }

  /** A file's text as it would be after `edits`. */
  getTextAfter(file, edits) {
    return TextDocument.applyEdits(TextDocument.create('', '', 0, this.getText(file)), edits);
  }

  async open(file, text = this.getText(file)) {
    if (!this.#buffers.has(file)) this.#buffers.set(file, await this.#client.open(this.#getPath(file), text));
    return this.#buffers.get(file);
  }

  /** Replaces the text of a file's buffer without saving it. */
  async type(file, text) {
    const document = await this.open(file, text);
    if (document.getText() === text) return;
    const whole = { start: document.positionAt(0), end: document.positionAt(Infinity) };
    await this.#client.edit(document, whole, text);
  }

  async close(file) {
    if (this.#buffers.delete(file)) {
      await this.#notify('textDocument/didClose', { textDocument: this.#getIdentifier(file) });
    }
  }

  async save(file, text) {
    const type = fs.existsSync(this.#getPath(file)) ? FileChangeType.Changed : FileChangeType.Created;
    writeFiles(this.#directory, { [file]: text });
    if (this.#buffers.has(file)) await this.type(file, text);
    await this.#reportChange(file, type);
  }

  /** Like VS Code, it reports a directory and not what is in it. */
  async delete(file) {
    fs.rmSync(this.#getPath(file), { recursive: true });
    await this.#reportChange(file, FileChangeType.Deleted);
  }

  /** @param {[from: string, to: string][]} moves */
  async move(moves) {
    const files = moves.map(([from, to]) => ({
      oldUri: this.#getIdentifier(from).uri,
      newUri: this.#getIdentifier(to).uri,
    }));
    await this.#client.settled();
    await this.apply(await this.request('workspace/willRenameFiles', { files }));
    for (const [from, to] of moves) {
      for (const file of this.#buffers.keys()) if (file === from || file.startsWith(`${from}/`)) await this.close(file);
      fs.mkdirSync(path.dirname(this.#getPath(to)), { recursive: true });
      fs.renameSync(this.#getPath(from), this.#getPath(to));
      await this.#reportChange(from, FileChangeType.Deleted);
      await this.#reportChange(to, FileChangeType.Created);
    }
    await this.#notify('workspace/didRenameFiles', { files });
  }

  /** Applies and saves a workspace edit. As in VS Code, the server is asked about a rename inside it. */
  async apply(edit) {
    const plain = Object.entries(edit?.changes ?? {}).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
    for (const { kind, uri, oldUri, newUri, textDocument, edits } of edit?.documentChanges ?? plain) {
      const file = this.getRelativePath(uri ?? oldUri ?? textDocument.uri);
      if (kind === 'create') await this.save(file, '');
      else if (kind === 'delete') await this.delete(file);
      else if (kind === 'rename') await this.move([[file, this.getRelativePath(newUri)]]);
      else await this.save(file, this.getTextAfter(file, edits));
    }
  }

  /** Opens the file of `file some‸text`, and returns a request's parameters for that location. */
  async openAt(location) {
    const [encoded] = location.split(' ', 1);
    const file = decodeURIComponent(encoded);
    const pieces = location
      .slice(encoded.length + 1)
      .replaceAll('\\n', '\n')
      .split('‸');
    const document = await this.open(file);
    const found = document.getText().indexOf(pieces.join(''));
    assert.ok(found >= 0, `${file} does not contain ${pieces.join('')}`);
    const cursor = found + pieces[0].length;
    const start = document.positionAt(cursor);
    const end = document.positionAt(cursor + (pieces.length > 2 ? pieces[1].length : 0));
    await this.#client.settled();
    return { textDocument: this.#getIdentifier(file), position: start, range: { start, end } };
  }

  /** The enabled code actions of a kind, at a location. */
  async listActionsAt(location, kind) {
    const { textDocument, range } = await this.openAt(location);
    const diagnostics = (this.#client.diagnostics.get(textDocument.uri) ?? []).filter(
      ({ range: { start, end } }) => start.line <= range.end.line && end.line >= range.start.line,
    );
    const context = { diagnostics, only: [kind] };
    const actions = (await this.request('textDocument/codeAction', { textDocument, range, context })) ?? [];
    return actions.filter((action) => !action.disabled && (action.kind === kind || action.kind.startsWith(`${kind}.`)));
  }

  /** Every diagnostic, in the shape of the command's problems. */
  async problems() {
    await this.#client.settled();
    return [...this.#client.diagnostics].flatMap(([uri, diagnostics]) =>
      diagnostics.map(({ range, code, severity }) => ({
        file: this.getRelativePath(uri),
        line: range.start.line + 1,
        code,
        severity: SEVERITY_NAMES[severity],
      })),
    );
  }

  #getPath(file) {
    return path.join(this.#directory, file);
  }

  #getIdentifier(file) {
    return { uri: toUri(this.#getPath(file)) };
  }

  #notify(method, params) {
    return this.#client.connection.sendNotification(method, params);
  }

  #reportChange(file, type) {
    return this.#notify('workspace/didChangeWatchedFiles', { changes: [{ ...this.#getIdentifier(file), type }] });
  }
}
