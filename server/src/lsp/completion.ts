import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import { listCompletions } from '../service/editor/completion.ts';
import type { Session } from './session.ts';

const ITEM_KINDS = {
  directory: CompletionItemKind.Folder,
  file: CompletionItemKind.File,
  id: CompletionItemKind.Reference,
};

export function registerCompletion(session: Session): void {
  const { connection, service, documents, client } = session;

  connection.onCompletion(
    session.handleImmediately((params): CompletionItem[] => {
      const at = documents.toFilePosition(params);
      const completions = at && listCompletions(service, at, client.isExtension);
      if (!completions) return [];
      return completions.items.map(({ label, kind, rank, text }) => ({
        label,
        kind: ITEM_KINDS[kind],
        sortText: `${rank}${label}`,
        filterText: text === label ? undefined : `${text} ${label}`,
        textEdit: { range: completions.range, newText: text },
      }));
    }),
  );
}
