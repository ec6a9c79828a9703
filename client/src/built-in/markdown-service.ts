// The paths and headings that VS Code's own Markdown server completes, from the library that it runs.
import MarkdownIt from 'markdown-it';
import * as vscode from 'vscode';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  createLanguageService,
  githubSlugifier,
  LogLevel,
  type IWorkspace,
  type PreferredMdPathExtensionStyle,
} from 'vscode-markdown-languageservice';
import type { BuiltInItem } from './completion.ts';

const parser = new MarkdownIt({ html: true });
const toEditorUri = (uri: { toString(): string }) => vscode.Uri.parse(uri.toString());
const toTextDocument = (document: vscode.TextDocument) =>
  TextDocument.create(document.uri.toString(), document.languageId, document.version, document.getText());
const ignoreListener = () => ({ dispose() {} });
const describeType = (type: vscode.FileType) => ({ isDirectory: (type & vscode.FileType.Directory) !== 0 });

const workspace: IWorkspace = {
  get workspaceFolders() {
    return vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [];
  },
  onDidChangeMarkdownDocument: ignoreListener,
  onDidCreateMarkdownDocument: ignoreListener,
  onDidDeleteMarkdownDocument: ignoreListener,
  getAllMarkdownDocuments: async () => [],
  hasMarkdownDocument: () => false,
  openMarkdownDocument: async (uri) =>
    vscode.workspace.openTextDocument(toEditorUri(uri)).then(
      (document) => (document.languageId === 'markdown' ? toTextDocument(document) : undefined),
      () => undefined,
    ),
  stat: async (uri) =>
    vscode.workspace.fs.stat(toEditorUri(uri)).then(
      ({ type }) => describeType(type),
      () => undefined,
    ),
  readDirectory: async (uri) =>
    (await vscode.workspace.fs.readDirectory(toEditorUri(uri))).map(([name, type]) => [name, describeType(type)]),
};

export async function listCompletions(
  document: vscode.TextDocument,
  position: vscode.Position,
  token: vscode.CancellationToken,
): Promise<BuiltInItem[]> {
  const settings = vscode.workspace.getConfiguration('markdown', document);
  if (!settings.get('suggest.paths.enabled')) return [];
  // A service caches documents, and this workspace reports no changes.
  const service = createLanguageService({
    workspace,
    parser: { slugifier: githubSlugifier, tokenize: async (source) => parser.parse(source.getText(), {}) },
    logger: { level: LogLevel.Off, log() {} },
    preferredMdPathExtensionStyle: settings.get<PreferredMdPathExtensionStyle>('preferredMdPathExtensionStyle'),
  });
  try {
    return await service.getCompletionItems(toTextDocument(document), position, {}, token);
  } finally {
    service.dispose();
  }
}
