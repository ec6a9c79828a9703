// How an element takes part in the page's text, by the browser's own style sheet and its `style` attribute.
import { getAttribute, type Element } from './tree.ts';

export type Box =
  /** Its text runs on with the text around it. */
  | 'inline'
  /** It parts the text around it, and the spaces beside it are dropped. */
  | 'block'
  /** It takes room in a line, and parts the text around it if it has text of its own. */
  | 'inline-block'
  /** Floated or positioned: as an inline block that takes no room. */
  | 'out-of-flow'
  /** An image or the like, which a search steps over. */
  | 'skipped'
  | 'line-break'
  | 'none';

export interface Rendering {
  box: Box;
  whiteSpace: 'collapse' | 'preserve' | 'preserve-breaks';
  visible: boolean;
  inert: boolean;
  /** Flex and grid containers make a block of each child. */
  blockifies: boolean;
  /** SVG and MathML show text inside certain elements only. */
  showsText: boolean;
  showsContent: boolean;
}

export const ROOT_RENDERING: Rendering = {
  box: 'block',
  whiteSpace: 'collapse',
  visible: true,
  inert: false,
  blockifies: false,
  showsText: true,
  showsContent: true,
};

type Style = Map<string | undefined, string>;

function createLookup<Value extends string>(rows: Partial<Record<Value, string>>): Map<string | undefined, Value> {
  const entries = Object.entries(rows) as [Value, string][];
  return new Map(entries.flatMap(([value, names]) => names.split(/\s+/).map((name) => [name, value] as const)));
}

// HTML Standard, "Rendering". Every other element is inline.
const HTML_BOXES = createLookup<Box>({
  block: `address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main menu nav ol optgroup option p
    plaintext pre search section summary table tbody td textarea tfoot th thead tr ul xmp`,
  'inline-block': 'button canvas marquee',
  skipped: 'embed iframe img meter object progress video',
  'line-break': 'br',
  none: 'audio datalist head noembed noframes noscript rp script style template title',
});
// Every other type is a text field, which parts the text around it even when it is empty.
const INPUT_BOXES = createLookup<Box>({
  'inline-block': 'button checkbox color file image radio range reset submit',
  none: 'hidden',
});
const SVG_BOXES = createLookup<Box>({
  block: 'text foreignObject',
  'inline-block': 'svg',
  none: 'desc metadata script style title',
});
const MATHML_BOXES = createLookup<Box>({ 'inline-block': 'math', none: 'annotation annotation-xml' });
const DISPLAY_BOXES = createLookup<Box>({
  inline: 'inline contents initial unset',
  block: 'block flex flow-root grid list-item table table-caption table-cell table-row',
  'inline-block': 'inline-block inline-flex inline-grid inline-table',
  none: 'none',
});
const WHITE_SPACES = createLookup<Rendering['whiteSpace']>({
  collapse: 'normal nowrap',
  preserve: 'pre pre-wrap break-spaces',
  'preserve-breaks': 'pre-line',
});
const PREFORMATTED = new Set(['input', 'listing', 'plaintext', 'pre', 'textarea', 'xmp']);
const FOREIGN_TEXT_PARENTS = new Set(['text', 'foreignObject', 'mi', 'mn', 'mo', 'ms', 'mtext']);
const FOREIGN_ROOTS = new Set(['svg', 'math']);
const OUT_OF_FLOW = new Set<string | undefined>(['absolute', 'fixed', 'left', 'right']);
const SVG_STYLE_ATTRIBUTES = new Set(['display', 'visibility']);
const DECLARATION = /(?:^|;)\s*([a-z-]+)\s*:\s*([a-z-]+)/g;

export function computeRendering(element: Element, parent: Rendering): Rendering {
  const { tagName } = element;
  const style = parseStyle(element);
  const natural = getDefaultBox(element);
  const box = computeBox(element, natural, style, parent);
  const visibility = style.get('visibility');
  return {
    box,
    whiteSpace:
      WHITE_SPACES.get(style.get('white-space')) ?? (PREFORMATTED.has(tagName) ? 'preserve' : parent.whiteSpace),
    visible: visibility === 'visible' || (parent.visible && visibility !== 'hidden' && visibility !== 'collapse'),
    inert: parent.inert || getAttribute(element, 'inert') !== undefined,
    blockifies: /flex|grid/.test(style.get('display') ?? ''),
    showsText: FOREIGN_TEXT_PARENTS.has(tagName) || (parent.showsText && !FOREIGN_ROOTS.has(tagName)),
    showsContent:
      natural !== 'skipped' &&
      tagName !== 'canvas' &&
      (box === 'inline' || style.get('content-visibility') !== 'hidden'),
  };
}

function parseStyle(element: Element): Style {
  const style: Style = new Map();
  if (isSvg(element)) {
    for (const { name, value } of element.attrs) if (SVG_STYLE_ATTRIBUTES.has(name)) style.set(name, value);
  }
  for (const [, property, keyword] of getAttribute(element, 'style')?.toLowerCase().matchAll(DECLARATION) ?? []) {
    style.set(property, keyword!);
  }
  return style;
}

function computeBox(element: Element, natural: Box, style: Style, parent: Rendering): Box {
  const declared = DISPLAY_BOXES.get(style.get('display'));
  if (natural === 'none' || natural === 'line-break') return natural;
  if (declared ? declared === 'none' : isHidden(element)) return 'none';
  if (OUT_OF_FLOW.has(style.get('position')) || OUT_OF_FLOW.has(style.get('float'))) return 'out-of-flow';
  if (parent.blockifies || declared === 'block') return 'block';
  return natural === 'skipped' ? natural : (declared ?? natural);
}

function getDefaultBox(element: Element): Box {
  const { namespaceURI, tagName } = element;
  if (isSvg(element)) return SVG_BOXES.get(tagName) ?? 'inline';
  if (namespaceURI.endsWith('MathML')) return MATHML_BOXES.get(tagName) ?? 'block';
  if (tagName === 'input') return INPUT_BOXES.get(getAttribute(element, 'type')?.toLowerCase()) ?? 'block';
  if (tagName === 'select') return isListBox(element) ? 'inline-block' : 'skipped';
  return HTML_BOXES.get(tagName) ?? 'inline';
}

function isListBox(select: Element): boolean {
  return getAttribute(select, 'multiple') !== undefined || Number(getAttribute(select, 'size')) > 1;
}

/** What a search reveals is not hidden: `hidden="until-found"`, and a closed `<details>`. */
function isHidden(element: Element): boolean {
  if (isSvg(element)) return false;
  const hidden = getAttribute(element, 'hidden');
  if (hidden !== undefined && hidden.toLowerCase() !== 'until-found') return true;
  if (element.tagName === 'dialog') return getAttribute(element, 'open') === undefined;
  return getAttribute(element, 'popover') !== undefined;
}

function isSvg(element: Element): boolean {
  return element.namespaceURI.endsWith('svg');
}
