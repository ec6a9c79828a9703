// An author with the benchmark's page open, who retypes one link and asks about it.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { HoverRequest, type Position, type Range } from 'vscode-languageserver/node';
import { installCodeServer } from '../../scripts/workbench/code-server.ts';
import { SERVER } from '../hreflens.ts';
import { LspClient } from '../lsp-client.ts';
import { PAGE, PROBE_LINK, PROBE_START } from './workspaces.ts';

export interface Server {
  args: string[];
  /** Where on the link's line it has a hover to give. */
  hoverColumn: number;
  /** Resolves once it has no work left that would slow down the next sample. */
  idle(editor: Editor): Promise<unknown>;
}

export const HREFLENS: Server = {
  args: SERVER,
  hoverColumn: PROBE_START.length + 1,
  idle: ({ client }) => client.settled(),
};

export function findVsCodeServer(): Server {
  const extensions = path.resolve(installCodeServer(), '../../../lib/vscode/extensions');
  return {
    args: [path.join(extensions, 'html-language-features/server/dist/node/htmlServerMain.js'), '--stdio'],
    // It explains the attribute's name, and has nothing to say about the URL.
    hoverColumn: PROBE_START.indexOf('href') + 1,
    // Its first validation of a page is slow, and comes some time after the page opens.
    idle: ({ client, page }) => client.published(page.uri),
  };
}

export class Editor implements AsyncDisposable {
  readonly client: LspClient;
  readonly directory: string;
  readonly page: TextDocument;
  readonly server: Server;
  readonly #line: number;
  #link = PROBE_LINK;

  static async open(server: Server, directory: string): Promise<Editor> {
    const client = await LspClient.start(server.args, directory);
    return new Editor(server, client, directory, await client.open(path.join(directory, PAGE)));
  }

  private constructor(server: Server, client: LspClient, directory: string, page: TextDocument) {
    this.client = client;
    this.directory = directory;
    this.page = page;
    this.server = server;
    this.#line = page.positionAt(page.getText().indexOf(PROBE_START)).line;
  }

  get linkRange(): Range {
    return { start: this.#column(PROBE_START.length), end: this.#column(PROBE_START.length + this.#link.length) };
  }

  /** The parameters of a request with the cursor at the end of the link. */
  get atLinkEnd() {
    return { textDocument: { uri: this.page.uri }, position: this.linkRange.end };
  }

  async typeLink(link: string): Promise<void> {
    const range = this.linkRange;
    this.#link = link;
    await this.client.edit(this.page, range, link);
  }

  async hover(): Promise<string> {
    const position = this.#column(this.server.hoverColumn);
    const hover = await this.client.request(HoverRequest.type, { textDocument: { uri: this.page.uri }, position });
    const text = hover && typeof hover.contents === 'object' && 'value' in hover.contents && hover.contents.value;
    assert.ok(text, `The hover of ${this.server.args[0]} is empty`);
    return text;
  }

  async idle(): Promise<void> {
    await this.server.idle(this);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.client.stop();
  }

  #column(character: number): Position {
    return { line: this.#line, character };
  }
}
