// The text that a browser searches in a page, and the mapping between its offsets and those of the source.
import type { Span } from '../../text/span.ts';

/** Stands between two blocks. The HTML parser lets no NUL into text. */
export const BREAK = '\0';

export interface RenderedText {
  readonly text: string;
  /** For each UTF-16 unit of `text`, the source range that wrote it. */
  readonly sourceStarts: Uint32Array;
  readonly sourceEnds: Uint32Array;
}

/** The source that wrote a non-empty span of the rendered text. */
export function toSourceSpan({ sourceStarts, sourceEnds }: RenderedText, { start, end }: Span): Span {
  // Slots, and text that the parser moves out of a table, are shown out of source order.
  return {
    start: Math.min(sourceStarts[start]!, sourceStarts[end - 1]!),
    end: Math.max(sourceEnds[start]!, sourceEnds[end - 1]!),
  };
}

/** The rendered text that a span of the source writes, if any. */
export function toRenderedSpan({ text, sourceStarts, sourceEnds }: RenderedText, source: Span): Span | undefined {
  const isSelected = (_: number, index: number) =>
    sourceStarts[index]! < source.end && sourceEnds[index]! > source.start && text[index] !== BREAK;
  const start = source.start < source.end ? sourceStarts.findIndex(isSelected) : -1;
  return start < 0 ? undefined : { start, end: sourceStarts.findLastIndex(isSelected) + 1 };
}
