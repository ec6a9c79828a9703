// The tag and attribute names that matter, as tries that are walked while a name is read: no string is made.

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz123456-:.[]';
/** A trie has 64 cells a state. */
export const STATE_SHIFT = 6;
/** State 0 is every name that is not known. */
export const FIRST_STATE = 1;
export const ENDS_NAME = 0;

function createSymbolTable(terminators: string): Uint8Array {
  const table = new Uint8Array(256).fill(1);
  for (let index = 0; index < ALPHABET.length; index++) {
    table[ALPHABET.charCodeAt(index)] = table[ALPHABET.toUpperCase().charCodeAt(index)] = index + 2;
  }
  for (const character of terminators) table[character.charCodeAt(0)] = ENDS_NAME;
  return table;
}

// `{`, `<` and `@` may open template code.
export const TAG_SYMBOLS = createSymbolTable('\t\n\f\r />{<');
export const ATTRIBUTE_SYMBOLS = createSymbolTable('\t\n\f\r />={<@');

/** `values[state]` is what the name that ends in that state stands for. */
function createTrie<Value>(entries: [string, Value][]): { next: Uint16Array; values: (Value | undefined)[] } {
  const next = new Uint16Array(entries.reduce((sum, [name]) => sum + name.length, 2) << STATE_SHIFT);
  const values: (Value | undefined)[] = [undefined, undefined];
  for (const [name, value] of entries) {
    let state = FIRST_STATE;
    for (let index = 0; index < name.length; index++) {
      const cell = (state << STATE_SHIFT) | TAG_SYMBOLS[name.charCodeAt(index)]!;
      state = next[cell] ||= values.push(undefined) - 1;
    }
    values[state] = value;
  }
  return { next, values };
}

// What an attribute may contribute to a scan. One that only qualifies another, such as `rel`, has no use.
export const USE_ID = 0x1;
export const USE_HREF = 0x2;
const USE_TARGET = 0x4;
/** Any other link or id record. */
const USE_RECORD = 0x8;
/** Anything else, such as a trait of the document. */
export const USE_SIDE_EFFECT = 0x10;

export interface Element {
  /** Its index in tables. */
  id: number;
  name: string;
  /** Its content is text, in HTML. */
  raw: boolean;
  /** It ends SVG and MathML content. */
  breaksOut: boolean;
  /** In SVG or MathML, its content is HTML again. */
  holdsHtml: boolean;
  /** It shows code: template syntax in it is an example. */
  showsCode: boolean;
  /** Its tags matter with no attribute, too. */
  notable: boolean;
  /** Its tags may do more than add link and id records. */
  hasSideEffect: boolean;
  /** The uses of attributes with which its start tag is a simple tag: see `SimpleTagSink`. */
  simpleUses: number;
}

const splitNames = (list: string) => list.split(' ');
const RAW = splitNames('script style textarea title xmp iframe noembed noframes plaintext');
const BREAKS_OUT = splitNames(
  'b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta nobr ' +
    'ol p pre ruby s small span strong strike sub sup table tt u ul var',
);
const HOLDS_HTML = splitNames('foreignobject desc title mi mo mn ms mtext annotation-xml');
const SHOWS_CODE = splitNames('code pre samp kbd tt');
const NOTABLE = [...RAW, ...splitNames('svg math template html head body include')];
const WITH_SIDE_EFFECT = splitNames('script style template html head title body include base meta map');
const LINKING = splitNames(
  'a area link base frame source track audio video input object form button q ins del map td th tr thead tbody tfoot ' +
    'image feimage use textpath mpath pattern lineargradient radialgradient filter set animate animatemotion animatetransform',
);

/** By id. The first stands for every other element. */
export const ELEMENT_NAMES = ['', ...new Set([...NOTABLE, ...BREAKS_OUT, ...HOLDS_HTML, ...SHOWS_CODE, ...LINKING])];

const elements = ELEMENT_NAMES.map((name, id): Element => ({
  id,
  name,
  raw: RAW.includes(name),
  breaksOut: BREAKS_OUT.includes(name),
  holdsHtml: HOLDS_HTML.includes(name),
  showsCode: SHOWS_CODE.includes(name),
  notable: NOTABLE.includes(name),
  hasSideEffect: WITH_SIDE_EFFECT.includes(name),
  simpleUses: WITH_SIDE_EFFECT.includes(name) ? 0 : USE_ID | USE_TARGET | (name === 'a' ? USE_HREF : 0),
}));

export const OTHER_ELEMENT = elements[0]!;
export const TAGS = createTrie(elements.slice(1).map((element) => [element.name, element]));

export interface Attribute {
  /** The index of `name` in tables. */
  id: number;
  name: string;
  /** A framework computes the value of the attribute `name` from this one. */
  bound: boolean;
  /** One of the `USE_` bits, or 0. */
  use: number;
}

export const PRESENTATION_ATTRIBUTES = splitNames(
  'fill stroke clip-path mask filter marker-start marker-mid marker-end cursor',
);
export const INCLUDING_ATTRIBUTES = splitNames(
  'w3-include-html data-include ng-include hx-get th:replace th:insert th:include',
);
export const LAZY_ATTRIBUTES = splitNames('data-src data-srcset data-poster data-bg');
const BINDABLE = splitNames('id href xlink:href src srcset poster data action to routerlink');
const PLAIN = splitNames(
  'name usemap imagesrcset formaction cite ping background srcdoc style content property http-equiv rel as type lang download target',
);
const listBindings = (name: string) => [
  ...[':', 'v-bind:', 'x-bind:', 'th:', 'ng-'].map((prefix) => prefix + name),
  `[${name}]`,
  `[attr.${name}]`,
];

/** By id. The first stands for every other attribute. */
export const ATTRIBUTE_NAMES = [
  '',
  ...BINDABLE,
  ...PLAIN,
  ...LAZY_ATTRIBUTES,
  ...PRESENTATION_ATTRIBUTES,
  ...INCLUDING_ATTRIBUTES,
];

const USE_BY_NAME = new Map([
  ['id', USE_ID],
  ['href', USE_HREF],
  ['target', USE_TARGET],
  ...splitNames('property http-equiv rel as type lang').map((name) => [name, 0] as const),
  ...['srcdoc', ...INCLUDING_ATTRIBUTES].map((name) => [name, USE_SIDE_EFFECT] as const),
]);

const createAttribute = (name: string, bound: boolean): Attribute => ({
  id: ATTRIBUTE_NAMES.indexOf(name),
  name,
  bound,
  use: bound ? USE_SIDE_EFFECT : (USE_BY_NAME.get(name) ?? USE_RECORD),
});

export const OTHER_ATTRIBUTE = createAttribute('', false);
export const ATTRIBUTES = createTrie<Attribute>([
  ...ATTRIBUTE_NAMES.slice(1).map((name): [string, Attribute] => [name, createAttribute(name, false)]),
  ...BINDABLE.flatMap((name) =>
    listBindings(name).map((written): [string, Attribute] => [written, createAttribute(name, true)]),
  ),
]);
