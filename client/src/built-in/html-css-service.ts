// The paths that VS Code's own HTML and CSS servers complete, from the libraries that those servers run. Asking the
// running servers is not an option: they list each path twice in a response that a second request overlaps.
import * as vscode from 'vscode';
import { getCSSLanguageService, getLESSLanguageService, getSCSSLanguageService } from 'vscode-css-languageservice';
import { getLanguageService, TextDocument, TokenType } from 'vscode-html-languageservice';
import type { BuiltInItem } from './completion.ts';

const parseUri = (uri: string) => vscode.Uri.parse(uri);
const options = {
  fileSystemProvider: {
    stat: async (uri: string) => vscode.workspace.fs.stat(parseUri(uri)),
    readDirectory: async (uri: string) => vscode.workspace.fs.readDirectory(parseUri(uri)),
  },
} as unknown as Parameters<typeof getLanguageService>[0] & Parameters<typeof getCSSLanguageService>[0];

const htmlService = getLanguageService(options);
const CSS_SERVICES = {
  css: getCSSLanguageService(options),
  scss: getSCSSLanguageService(options),
  less: getLESSLanguageService(options),
};

/** Of nested workspace folders, the servers take the first, not the innermost. */
function resolveReference(reference: string, baseUri: string): string {
  const rootUris = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.toString().replace(/\/?$/, '/'));
  const rootUri = reference.startsWith('/') && rootUris?.find((uri) => baseUri.startsWith(uri));
  return rootUri
    ? rootUri + reference.slice(1)
    : vscode.Uri.joinPath(parseUri(baseUri), '..', reference).toString(true);
}

const blankText = (text: string) => text.replace(/[^\r\n]/g, ' ');

/** Returns the style element or attribute at `offset` as a stylesheet with the same positions, if there is one. */
function extractStylesheet(html: string, offset: number): string | undefined {
  const scanner = htmlService.createScanner(html);
  let attributeName = '';
  for (
    let token = scanner.scan();
    token !== TokenType.EOS && scanner.getTokenOffset() <= offset;
    token = scanner.scan()
  ) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getTokenEnd()];
    if (token === TokenType.AttributeName) attributeName = scanner.getTokenText().toLowerCase();
    if (end < offset) continue;
    if (token === TokenType.Styles) return blankText(html.slice(0, start)) + html.slice(start, end);
    if (token === TokenType.AttributeValue && attributeName === 'style') {
      const quoteLength = Number(/["']/.test(html[start]!));
      const declarations = html.slice(start + quoteLength, end - quoteLength);
      return `${blankText(html.slice(0, start + quoteLength - 3))}__{${declarations}}`;
    }
  }
  return undefined;
}

export async function listCompletions(
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<BuiltInItem[]> {
  const { languageId } = document;
  const isStylesheet = Object.hasOwn(CSS_SERVICES, languageId);
  const text = document.getText();
  const createDocument = (id: string, content: string) => TextDocument.create(document.uri.toString(), id, 0, content);
  const stylesheetText = isStylesheet ? text : extractStylesheet(text, document.offsetAt(position));
  if (stylesheetText === undefined) {
    const html = createDocument('html', text);
    return (await htmlService.doComplete2(html, position, htmlService.parseHTMLDocument(html), { resolveReference }))
      .items;
  }
  const syntax = isStylesheet ? (languageId as keyof typeof CSS_SERVICES) : 'css';
  const [service, stylesheet] = [CSS_SERVICES[syntax], createDocument(syntax, stylesheetText)];
  return (await service.doComplete2(stylesheet, position, service.parseStylesheet(stylesheet), { resolveReference }))
    .items;
}
