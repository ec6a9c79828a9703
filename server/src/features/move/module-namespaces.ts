// Sass derives a module's namespace from the last segment of its URL, so a renamed module needs an `as` clause.
import type { SourceDocument } from '../../resolver/source-document.ts';
import { applyEdits, compareByPosition, type Edit } from '../../text/splice.ts';
import { decodeName } from '../../url/path.ts';

/** https://github.com/sass/sass/blob/main/spec/at-rules/use.md#determining-a-use-rules-namespace */
const getNamespace = (url: string) => decodeName(url.slice(url.search(/[^/:]*$/))).replace(/^_|\..*/g, '');

const SPACE_OR_COMMENT = String.raw`(?:\s|/\*[^]*?\*/|//.*\n)*`;
const USE_RULE_START = new RegExp(`@use${SPACE_OR_COMMENT}["']$`);
const AS_CLAUSE = new RegExp(`^["']${SPACE_OR_COMMENT}as(?![\\w-])`);
const CONTEXT_LENGTH = 200;

/** Returns `edits`, and an `as` clause for each `@use` whose default namespace they change. */
export function preserveModuleNamespaces(document: SourceDocument, edits: Edit[]): Edit[] {
  if (edits.length === 0 || !document.text.bytes.includes('@use')) return edits;
  const { text } = document;
  const pending = edits.toSorted(compareByPosition).reverse();
  const clauses: Edit[] = [];
  for (const link of document.listLinks().filter(({ role }) => role.module === 'sass')) {
    while (pending.length > 0 && pending.at(-1)!.start < link.start) pending.pop();
    const edit = pending.at(-1);
    if (!edit || edit.end > link.end) continue;
    const namespace = getNamespace(text.slice(link));
    const hasDefaultNamespace =
      USE_RULE_START.test(text.slice({ start: Math.max(0, link.start - CONTEXT_LENGTH), end: link.start })) &&
      !AS_CLAUSE.test(text.slice({ start: link.end, end: link.end + CONTEXT_LENGTH }));
    if (hasDefaultNamespace && getNamespace(applyEdits(text.bytes, [edit], link)) !== namespace) {
      clauses.push({ start: link.end + 1, end: link.end + 1, text: ` as ${namespace}` });
    }
  }
  return [...edits, ...clauses];
}
