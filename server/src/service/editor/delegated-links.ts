// An editor's own TypeScript and Markdown features may update links after a move. Those links are left to them.
import type { Change } from '../../features/edits/change.ts';
import { findLinkAt } from '../../features/navigation/symbols.ts';
import { isWithin } from '../../fs/file-system.ts';
import { File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { Link } from '../../resolver/link.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { EditorService } from './editor-service.ts';

export interface MoveDelegation {
  /**
   * The imports between scripts that the editor updates. With `in-projects`, it misses those of a closed script that no
   * tsconfig.json or jsconfig.json includes.
   */
  scriptImports: 'all' | 'in-projects' | 'none';
  /** The moved paths at or below which the editor updates the relative links of Markdown files. */
  markdownPaths: string[];
}

export const DEFAULT_DELEGATION: MoveDelegation = { scriptImports: 'all', markdownPaths: [] };

function isInScriptProject({ file, language }: SourceDocument): boolean {
  // Without `allowJs`, which is off by default, a tsconfig.json includes no JavaScript.
  const isIncludedByTsconfig = language.isCompiled && !/\.jsx$/i.test(file.name);
  const names = isIncludedByTsconfig ? ['tsconfig.json', 'jsconfig.json'] : ['jsconfig.json'];
  return file.parent.getAncestors().some((directory) => names.some((name) => directory.peek(name)));
}

function isScriptImport(link: Link): boolean {
  if (!link.role.isCompilerImport) return false;
  const { target } = resolveLink(link);
  return !(target instanceof File) || getLanguage(target)?.isScript === true;
}

function createLinkFilter(document: SourceDocument, delegation: MoveDelegation): ((link: Link) => boolean) | undefined {
  const { scriptImports, markdownPaths } = delegation;
  if (document.language.isScript) {
    return scriptImports === 'all' || (scriptImports === 'in-projects' && isInScriptProject(document))
      ? isScriptImport
      : undefined;
  }
  const { path } = document.file;
  const movedPath =
    document.language.editorIds?.includes('markdown') && markdownPaths.find((each) => isWithin(path, each));
  if (!movedPath) return undefined;
  // Links to the moved file need no exception: once they are updated, the editor finds none to the old path.
  return ({ reference }) => reference.form === 'relative' && (movedPath === path || reference.text.startsWith('..'));
}

/** Returns `change` without the edits and the listed references of the links that the editor updates itself. */
export function omitDelegatedLinks(service: EditorService, change: Change, delegation: MoveDelegation): Change {
  function isDelegated(path: string, getOffset: (document: SourceDocument) => number): boolean {
    const document = documents.get(path);
    const filter = document && createLinkFilter(document, delegation);
    const link = filter && findLinkAt(document, getOffset(document));
    return link ? filter(link) : false;
  }
  const { edits, unfixableReferences = [] } = change;
  const paths = new Set([...edits.map(({ file }) => file.path), ...unfixableReferences.map(({ path }) => path)]);
  const documents = new Map(Array.from(paths, (path) => [path, service.findDocument(path)]));
  return {
    ...change,
    edits: edits
      .map((each) => ({ ...each, edits: each.edits.filter(({ start }) => !isDelegated(each.file.path, () => start)) }))
      .filter((each) => each.edits.length > 0),
    unfixableReferences: unfixableReferences.filter(
      ({ path, range }) => !isDelegated(path, ({ text }) => text.toOffset(range.start)),
    ),
  };
}
