// Renders a page to the text that the browser searches.
import type { RenderedText } from '../../../url/text-fragments/rendered-text.ts';
import { loadParse5 } from '../../../libraries.ts';
import { computeRendering, ROOT_RENDERING, type Rendering } from './box.ts';
import { getAttributeSource, getTextSource, type WrittenText } from './source.ts';
import { getRenderedChildren, getLabelAttribute, type Element, type Node, type Slots } from './tree.ts';
import { TextWriter } from './writer.ts';

/** A node to render, or the end of a box. */
type Step = { node: Node; parent: Rendering; slots: Slots | undefined } | (() => void);

export function renderText(html: string): RenderedText {
  const writer = new TextWriter(html);
  // A stack instead of recursion, since a page may nest deeper than calls can.
  const steps: Step[] = [];

  function descend(nodes: Node[], parent: Rendering, slots?: Slots): void {
    for (const node of nodes.toReversed()) steps.push({ node, parent, slots });
  }

  function write(source: WrittenText | undefined, { visible, inert, showsText, whiteSpace }: Rendering): void {
    if (!source || !showsText) return;
    if (visible && !inert) writer.write(source, whiteSpace);
    else if (source.value.trim()) writer.skip();
  }

  function enter(element: Element, rendering: Rendering, slots: Slots | undefined): void {
    const { box } = rendering;
    const location = element.sourceCodeLocation;
    if (box === 'none') return;
    if (box === 'skipped') return writer.skip();
    if (box === 'line-break') return writer.breakLine(location?.startOffset, location?.endOffset);
    steps.push(writer.open(box));
    if (!rendering.showsContent) return;
    const label = getLabelAttribute(element);
    if (label) write(getAttributeSource(html, element, label), rendering);
    const content = getRenderedChildren(element, slots);
    descend(content.nodes, rendering, content.slots);
  }

  // A byte order mark would start the body early; a space keeps the offsets.
  descend(
    loadParse5().parse(html.replace(/^\uFEFF/, ' '), { sourceCodeLocationInfo: true }).childNodes,
    ROOT_RENDERING,
  );
  for (let step = steps.pop(); step; step = steps.pop()) {
    if (typeof step === 'function') step();
    else if ('tagName' in step.node) enter(step.node, computeRendering(step.node, step.parent), step.slots);
    else if ('value' in step.node) write(getTextSource(html, step.node), step.parent);
  }
  return writer.finish();
}
