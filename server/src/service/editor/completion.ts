import { getCompletions, type Completion } from '../../features/completion/completion.ts';
import { findLinkAt } from '../../features/navigation/symbols.ts';
import { getLanguageByName } from '../../languages/registry.ts';
import type { EditorService } from './editor-service.ts';
import type { FilePosition, Range } from './results.ts';

/**
 * Each item's `text` replaces `range`. Returns `undefined` if there are no items. With `omitsModules`, an import in a
 * script is completed only with the files that the editor's TypeScript support does not list.
 */
export function listCompletions(
  service: EditorService,
  at: FilePosition,
  omitsModules: boolean,
): { range: Range; items: Omit<Completion, 'span'>[] } | undefined {
  const cursor = service.findCursor(at);
  if (!cursor) return undefined;
  const { document, offset } = cursor;
  const isDelegated = omitsModules && document.language.isScript && findLinkAt(document, offset)?.role.isCompilerImport;
  const isModule = ({ kind, label }: Completion) => kind === 'directory' || getLanguageByName(label)?.isScript;
  const items = getCompletions(document, offset).filter((item) => !isDelegated || !isModule(item));
  return items[0] && { range: document.text.toRange(items[0].span), items };
}
