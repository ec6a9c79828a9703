// Records the tags whose only content is an id or an `<a href>`, which are most of a page's links.
import type { MarkupSyntax } from '../language.ts';
import { ROLES } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { USE_HREF, USE_ID } from './names.ts';
import { RepeatedMarkup } from './repeated-markup.ts';
import type { SimpleTagSink, Tokenizer } from './tokenizer.ts';

const ANCHOR = ROLES.anchor.id;
const recorders = new WeakMap<ScanBuilder, SimpleTagRecorder>();

/** One recorder serves all of a builder's documents, because it keeps the previous one. */
export const getSimpleTagRecorder = (scan: ScanBuilder): SimpleTagRecorder =>
  recorders.get(scan) ?? recorders.set(scan, new SimpleTagRecorder(scan)).get(scan)!;

class SimpleTagRecorder implements SimpleTagSink {
  readonly repeats: RepeatedMarkup;
  /** The reader increments it for each token that does more than append link and id records. */
  sideEffectCount = 0;
  readonly #scan: ScanBuilder;
  #dialect: MarkupSyntax['dialect'] = 'plain';

  constructor(scan: ScanBuilder) {
    this.#scan = scan;
    this.repeats = new RepeatedMarkup(scan);
  }

  begin(bytes: Buffer, syntax: MarkupSyntax): void {
    this.#dialect = syntax.dialect;
    this.sideEffectCount = 0;
    this.repeats.begin(bytes, syntax);
  }

  addSimpleTag(tag: Tokenizer, end: number): number {
    const scan = this.#scan;
    for (let index = 0; index < tag.attributeCount; index++) {
      const { use } = tag.attributes[index]!;
      const valueStart = tag.valueStarts[index]!;
      const valueEnd = tag.valueEnds[index]!;
      const layer = tag.getLayer(index);
      if (use === USE_HREF) scan.addSourceLink(ANCHOR, valueStart, valueEnd, layer, this.#dialect);
      else if (use === USE_ID && valueStart < valueEnd) scan.addId(valueStart, valueEnd, layer, false);
    }
    if (!this.repeats.isActive || (tag.uses & USE_HREF) === 0 || tag.exampleDepth > 0) return end;
    return this.repeats.skipRepeat(end, this.sideEffectCount + tag.codeSearchCount);
  }
}

export type { SimpleTagRecorder };
