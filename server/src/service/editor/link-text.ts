// The text that copy, paste and drop produce.
import type { Form } from '../../../../shared/protocol.ts';
import { createLinkSnippet, createTextFragmentUrl, getAddresses } from '../../features/addresses.ts';
import { rebaseLinks } from '../../features/move/rebase.ts';
import { getLanguage } from '../../languages/registry.ts';
import { Link } from '../../resolver/link.ts';
import type { EditorService } from './editor-service.ts';
import { findSymbol } from './navigation.ts';
import type { FilePosition, FileRange, Position } from './results.ts';

/** The addresses of the file at `path`, or of the id at `position`. The relative form is resolved against `basePath`. */
export function listAddresses(
  service: EditorService,
  path: string,
  position: Position | undefined,
  basePath: string | undefined,
): Partial<Record<Form, string>> {
  const { workspace } = service;
  const symbol = position && findSymbol(service, { path, position });
  const id = symbol && !(symbol instanceof Link) ? workspace.strings.getText(symbol.name) : undefined;
  const baseDocument = basePath === undefined ? undefined : service.findDocument(basePath);
  return getAddresses(workspace, service.getFile(path), id, baseDocument);
}

/** Returns `undefined` if no text directive matches exactly the text of `passage`. */
export function getHighlightUrl(service: EditorService, passage: FileRange): string | undefined {
  const selection = service.findSelection(passage);
  if (!selection?.document.language.markup) return undefined;
  return createTextFragmentUrl(selection.document, selection.span);
}

/**
 * Returns the text of `source` with its relative links rewritten for the file at `targetPath`, or `undefined` if none
 * changes. `sourceText` replaces the current content of the source's file.
 */
export function rebaseText(
  service: EditorService,
  source: FileRange,
  sourceText: string | undefined,
  targetPath: string,
): string | undefined {
  const [sourceFile, targetDocument] = [service.getFile(source.path), service.findDocument(targetPath)];
  if (!getLanguage(sourceFile) || !targetDocument) return undefined;
  const document = service.getDocument(sourceFile, sourceText === undefined ? undefined : Buffer.from(sourceText));
  return rebaseLinks(document, document.text.toSpan(source.range), targetDocument);
}

/** Returns a snippet that links to each of `targetPaths` that is in the workspace, or `undefined` if none is. */
export function createLinksSnippet(
  service: EditorService,
  at: FilePosition,
  targetPaths: string[],
): string | undefined {
  const cursor = service.findCursor(at);
  const targets = targetPaths.map((path) => service.getFile(path)).filter(({ path }) => service.isInWorkspace(path));
  if (!cursor || targets.length === 0) return undefined;
  return targets.map((file, index) => createLinkSnippet(cursor.document, cursor.offset, file, index + 1)).join('\n');
}
