// Reads the title and the fragment targets of a downloaded HTML page.
import sniffEncoding from 'html-encoding-sniffer';
import type { Token } from 'parse5';
import type { FragmentStatus } from '../../../../shared/external-links.ts';
import { loadEncodings, loadParse5 } from '../../libraries.ts';
import { decodeLeniently } from '../../url/decode-leniently.ts';

export interface RemotePage {
  title: string;
  ids: Set<string>;
  /** The values of `<a name>` in lower case, since quirks mode ignores their case. */
  anchorNames: Set<string>;
  hasScripts: boolean;
  /** False if the body was truncated, or if the page sends the browser to another one. */
  isComplete: boolean;
}

const MAX_TITLE_LENGTH = 200;
const RAW_TEXT_ELEMENTS = new Set(['style', 'xmp', 'iframe', 'noembed', 'noframes']);
/** A `<script>` of such a type is a data block. */
const DATA_BLOCK_TYPE = /json$/i;

/** Uses the tokenizer alone: tree construction takes quadratic time on deeply nested markup. */
export function parseRemotePage(body: Buffer, contentType: string, isComplete: boolean): RemotePage {
  const { Tokenizer, TokenizerMode } = loadParse5();
  const page: RemotePage = { title: '', ids: new Set(), anchorNames: new Set(), hasScripts: false, isComplete };
  let titleState: 'before' | 'inside' | 'after' = 'before';

  function onStartTag({ tagName, attrs, selfClosing }: Token.TagToken): void {
    const getAttribute = (name: string) => attrs.find((attribute) => attribute.name === name)?.value;
    const [id, name] = [getAttribute('id'), getAttribute('name')];
    // A substring would keep the whole page alive.
    if (id) page.ids.add(structuredClone(id));
    if (name && tagName === 'a') page.anchorNames.add(structuredClone(name.toLowerCase()));
    if (tagName === 'meta' && getAttribute('http-equiv')?.toLowerCase() === 'refresh') page.isComplete = false;
    page.hasScripts ||=
      tagName === 'script' ? !DATA_BLOCK_TYPE.test(getAttribute('type') ?? '') : getAttribute('onload') !== undefined;
    if (selfClosing) return;
    if (tagName === 'script') tokenizer.state = TokenizerMode.SCRIPT_DATA;
    else if (tagName === 'title' || tagName === 'textarea') tokenizer.state = TokenizerMode.RCDATA;
    else if (RAW_TEXT_ELEMENTS.has(tagName)) tokenizer.state = TokenizerMode.RAWTEXT;
    if (tagName === 'title' && titleState === 'before') titleState = 'inside';
  }
  function onEndTag(): void {
    if (titleState === 'inside') titleState = 'after';
  }
  function onCharacter({ chars }: Token.CharacterToken): void {
    if (titleState === 'inside') page.title += chars;
  }
  const ignoreToken = () => {};
  const tokenizer = new Tokenizer(
    {},
    {
      onStartTag,
      onEndTag,
      onCharacter,
      onWhitespaceCharacter: onCharacter,
      onNullCharacter: ignoreToken,
      onComment: ignoreToken,
      onDoctype: ignoreToken,
      onEof: ignoreToken,
    },
  );

  const transportLayerEncodingLabel = /charset="?([\w:.-]+)/i.exec(contentType)?.[1];
  const encoding = sniffEncoding(body, { transportLayerEncodingLabel, defaultEncoding: 'UTF-8' });
  tokenizer.write(loadEncodings().legacyHookDecode(body, encoding), true);
  page.title = structuredClone(page.title.replace(/\s+/g, ' ').trim().slice(0, MAX_TITLE_LENGTH).toWellFormed());
  return page;
}

/** `fragment` includes its `#`. `page` is `undefined` for a resource that is not HTML. */
export function getFragmentStatus(page: RemotePage | undefined, fragment: string): FragmentStatus {
  if (!page) return 'fragment-not-html';
  const spellings = [fragment.slice(1), decodeLeniently(fragment.slice(1))];
  if (spellings.some((name) => page.ids.has(name) || page.anchorNames.has(name.toLowerCase()))) return 'found';
  if (page.hasScripts) return 'fragment-scripted';
  return page.isComplete ? 'missing' : 'fragment-unread';
}
