// The documents in which the extension's features are available.
import * as vscode from 'vscode';
import type { TextDocumentFilter } from 'vscode-languageclient';
import { SETTINGS_FILE } from '../../shared/settings.ts';
import { MARKUP_AND_STYLE_EXTENSIONS, SOURCE_EXTENSIONS, SOURCE_FILE_NAMES } from '../../shared/sources.ts';

const toCaseInsensitiveGlob = (text: string) =>
  text.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

// A file is matched by name, as its language depends on what else is installed: `.njk` is plain text by default.
const createGlob = (extensions: readonly string[]) => `**/*.{${extensions.map(toCaseInsensitiveGlob).join(',')}}`;
const SOURCE_GLOB = createGlob(SOURCE_EXTENSIONS);
export const UNTITLED_SOURCES = ['html', 'css', 'scss', 'less', 'markdown'].map((language) => ({
  scheme: 'untitled',
  language,
}));

export const SOURCES = [
  { scheme: 'file', pattern: SOURCE_GLOB },
  { scheme: 'file', pattern: `**/{${SOURCE_FILE_NAMES.join(',')}}` },
  ...UNTITLED_SOURCES,
] satisfies TextDocumentFilter[];

/** VS Code has its own paste and drop edits for scripts and Markdown. */
export const PASTE_TARGETS = [
  { scheme: 'file', pattern: createGlob(MARKUP_AND_STYLE_EXTENSIONS) },
  ...UNTITLED_SOURCES.filter(({ language }) => language !== 'markdown'),
];

export const SETTINGS_FILES = { scheme: 'file', pattern: `**/${SETTINGS_FILE}` } satisfies TextDocumentFilter;

export const isSource = (document: vscode.TextDocument): boolean => vscode.languages.match(SOURCES, document) > 0;

export function getActiveSourceEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isSource(editor.document) ? editor : undefined;
}

/** Calls back when a source is open or in the workspace, so that a window without any runs no server. */
export function onSourceFound(callback: () => void): vscode.Disposable {
  async function searchSources(): Promise<void> {
    const exists =
      vscode.workspace.textDocuments.some(isSource) ||
      (await vscode.workspace.findFiles(SOURCE_GLOB, '**/node_modules/**', 1)).length > 0;
    if (exists) callback();
  }
  void searchSources();
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeWorkspaceFolders(searchSources),
    vscode.workspace.onDidOpenTextDocument((document) => isSource(document) && callback()),
  );
}

/** A document whose language changes is closed and opened again, in the same editor. */
export function onDidChangeActiveSource(listener: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(listener),
    vscode.workspace.onDidOpenTextDocument(
      (document) => document === vscode.window.activeTextEditor?.document && listener(),
    ),
  );
}
