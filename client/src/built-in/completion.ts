// VS Code's own HTML, CSS and Markdown features complete paths too, and their items are listed beside ours.
import * as vscode from 'vscode';
import type { CompletionMiddleware, Range } from 'vscode-languageclient';

export interface BuiltInItem {
  label: string;
  textEdit?: { newText: string } & ({ range: Range } | { insert: Range });
}

interface BuiltInProvider {
  extensionId: string;
  handlesLanguage(languageId: string): boolean;
  triggerCharacters: string;
  /** Each service is a bundle of its own (see scripts/build.ts). */
  loadService(): Promise<{
    listCompletions(
      document: vscode.TextDocument,
      position: vscode.Position,
      token: vscode.CancellationToken,
    ): Promise<BuiltInItem[]>;
  }>;
}

interface Manifest {
  contributes?: { htmlLanguageParticipants?: { languageId: string }[] };
}

/** An extension may register its language with the HTML server. A remote window does not list the Handlebars extension. */
const isHtmlLanguage = (id: string) =>
  ['html', 'handlebars'].includes(id) ||
  vscode.extensions.all.some(({ packageJSON }) =>
    (packageJSON as Manifest).contributes?.htmlLanguageParticipants?.some(({ languageId }) => languageId === id),
  );

const PROVIDERS: BuiltInProvider[] = [
  {
    extensionId: 'vscode.css-language-features',
    handlesLanguage: (id) => ['css', 'scss', 'less'].includes(id),
    triggerCharacters: '/-:',
    loadService: () => import('./html-css-service.ts'),
  },
  {
    extensionId: 'vscode.html-language-features',
    handlesLanguage: isHtmlLanguage,
    triggerCharacters: '/.:<"=',
    loadService: () => import('./html-css-service.ts'),
  },
  {
    extensionId: 'vscode.markdown-language-features',
    handlesLanguage: (id) => id === 'markdown',
    triggerCharacters: './#',
    loadService: () => import('./markdown-service.ts'),
  },
];

export async function restartSuggestions(): Promise<void> {
  await vscode.commands.executeCommand('hideSuggestWidget');
  await vscode.commands.executeCommand('editor.action.triggerSuggest', { auto: true });
}

/** Returns those of `items` that complete the line to another text than each of `builtInItems`. */
function subtractItems(
  line: string,
  items: vscode.CompletionItem[],
  builtInItems: BuiltInItem[],
): vscode.CompletionItem[] {
  const completeLine = (column: number, text: string) => line.slice(0, column) + text.replace(/\/$/, '');
  const builtInLabels = new Set(builtInItems.map(({ label }) => label));
  const builtInLines = new Set(
    builtInItems.flatMap(({ textEdit: edit }) =>
      edit ? [completeLine(('range' in edit ? edit.range : edit.insert).start.character, edit.newText)] : [],
    ),
  );
  return items.filter((item) => {
    const { label, insertText, range } = item as { label: string; insertText: string; range: vscode.Range };
    // VS Code inserts `a b.png` unencoded. Our item stays, and its label shows the difference.
    if (builtInLabels.has(label)) item.label = insertText;
    return !builtInLines.has(completeLine(range.start.character, insertText));
  });
}

/** Drops each of our items that VS Code puts in the same list. */
export const removeDuplicateCompletions: CompletionMiddleware['provideCompletionItem'] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const items = await next(document, position, context, token);
  if (!Array.isArray(items) || items.length === 0) return items;
  const provider = PROVIDERS.find((candidate) => candidate.handlesLanguage(document.languageId));
  if (!provider || !vscode.extensions.getExtension(provider.extensionId)?.isActive) return items;
  const builtInItems = await (await provider.loadService()).listCompletions(document, position, token);
  const remainingItems = subtractItems(document.lineAt(position).text, items, builtInItems);
  const { triggerCharacter } = context;
  const isProviderAsked = !triggerCharacter || provider.triggerCharacters.includes(triggerCharacter);
  if (isProviderAsked || remainingItems.length === items.length) return remainingItems;
  // Only we were asked. If we answered, a later `-` or `.` would add VS Code's paths to our unfiltered items.
  if (!token.isCancellationRequested) void restartSuggestions();
  return [];
};
