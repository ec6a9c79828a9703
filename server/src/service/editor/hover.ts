// Hovers and inlay hints.
import { getLinkHover } from '../../features/hover/hover.ts';
import { getIdHover } from '../../features/hover/id.ts';
import type { ImagePreview } from '../../features/hover/image-preview.ts';
import { toPlainText } from '../../features/hover/markdown.ts';
import { getInlayHints } from '../../features/inlay-hints.ts';
import { findReferences } from '../../features/navigation/references.ts';
import { File } from '../../fs/tree.ts';
import { Link } from '../../resolver/link.ts';
import type { EditorService } from './editor-service.ts';
import { createReferrerLookup, findSymbol, toFileRange } from './navigation.ts';
import type { FilePosition, FileRange, Position, Range } from './results.ts';

export interface HoverImage {
  source: { path: string } | { url: string };
  width?: number;
  height?: number;
}

export interface HoverOptions {
  isMarkdown: boolean;
  formatImageUrl(image: HoverImage): string;
}

/** An id's hover lists the links to it, so it requires a complete index. */
export function isIdAt(service: EditorService, at: FilePosition): boolean {
  const symbol = findSymbol(service, at);
  return symbol !== undefined && !(symbol instanceof Link);
}

export function getHover(
  service: EditorService,
  at: FilePosition,
  options: HoverOptions,
): { text: string; range: Range } | undefined {
  const symbol = findSymbol(service, at);
  if (!symbol) return undefined;
  const formatImageUrl = ({ source, width, height }: ImagePreview) =>
    options.formatImageUrl({ source: source instanceof File ? { path: source.path } : { url: source }, width, height });
  const markdown =
    symbol instanceof Link
      ? getLinkHover(symbol, formatImageUrl)
      : getIdHover(symbol, findReferences(symbol, createReferrerLookup(service)).links);
  return { text: options.isMarkdown ? markdown : toPlainText(markdown), range: toFileRange(symbol).range };
}

export function listInlayHints(service: EditorService, within: FileRange): { position: Position; label: string }[] {
  const selection = service.findSelection(within);
  if (!selection) return [];
  const { document, span } = selection;
  return getInlayHints(document, span).map(({ offset, label }) => ({
    position: document.text.toPosition(offset),
    label,
  }));
}
