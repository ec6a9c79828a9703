import { unescapeText } from '../text/escapes.ts';
import {
  LINK_BITS,
  LINK_END,
  LINK_FRAGMENT,
  LINK_LAYERS,
  LINK_PATH,
  LINK_SIZE,
  LINK_START,
  NO_FRAGMENT,
  ROLE_MASK,
  WRITING_MASK,
} from '../languages/records.ts';
import { ROLE_LIST, ROLES, type Role } from '../languages/roles.ts';
import { createMinimalEdit, type Edit } from '../text/splice.ts';
import { containsSecret, maskSecrets } from '../url/secrets.ts';
import type { Reference } from '../url/reference.ts';
import type { SourceDocument } from './source-document.ts';
import { StaleSourceError } from './workspace.ts';

/** One record of a scan, as an object. */
export class Link {
  readonly document: SourceDocument;
  readonly index: number;
  readonly pathId: number;
  readonly fragmentId: number;
  readonly bits: number;
  readonly layers: number;
  readonly start: number;
  readonly end: number;
  readonly role: Role;
  readonly reference: Reference;
  #fragment: string | undefined;

  constructor(document: SourceDocument, index: number, links: ArrayLike<number> = document.scan.links) {
    const at = index * LINK_SIZE;
    this.document = document;
    this.index = index;
    this.pathId = links[at + LINK_PATH]!;
    this.fragmentId = links[at + LINK_FRAGMENT]!;
    this.bits = links[at + LINK_BITS]!;
    this.start = links[at + LINK_START]!;
    this.end = links[at + LINK_END]!;
    this.layers = links[at + LINK_LAYERS]!;
    this.role = ROLE_LIST[this.bits & ROLE_MASK]!;
    this.reference = document.workspace.getReference(this.pathId);
  }

  get writing(): number {
    return this.bits & WRITING_MASK;
  }

  /** What follows its `#`, if it has one. */
  get fragment(): string | undefined {
    if (this.fragmentId === NO_FRAGMENT) return undefined;
    return (this.#fragment ??= this.document.workspace.strings.getText(this.fragmentId));
  }

  /** What the URL parser is given. */
  get text(): string {
    return this.fragmentId === NO_FRAGMENT ? this.reference.text : `${this.reference.text}#${this.fragment}`;
  }

  /** Whether the source may spell it otherwise than `text` does. An escape is longer than what it stands for. */
  get hasEscapes(): boolean {
    return this.text.length !== this.end - this.start;
  }

  /** The link as written, with secrets masked. */
  get displayText(): string {
    const { text } = this;
    // An escape in the source could hide a secret from `maskSecrets`.
    return maskSecrets(this.hasEscapes && !containsSecret(text) ? this.document.text.slice(this) : text);
  }

  /** Returns a link with this one's position and role, and `text`, in order to resolve that text. */
  cloneWithText(text: string, document = this.document): Link {
    const { strings } = document.workspace;
    const hash = text.indexOf('#', this.role.scriptImport || this.role.module || this.role === ROLES.cssImport ? 1 : 0);
    const fragment = hash < 0 ? NO_FRAGMENT : strings.internText(text.slice(hash + 1));
    return new Link(document, 0, [
      strings.internText(hash < 0 ? text : text.slice(0, hash)),
      fragment,
      this.bits,
      this.start,
      this.end,
      this.layers,
    ]);
  }

  /** The edit that changes its part before `#`. */
  rewritePath(text: string): Edit {
    return this.rewrite(text + this.text.slice(this.reference.text.length));
  }

  /** The edit after which the link reads as `text`. */
  rewrite(text: string): Edit {
    const { bytes } = this.document.text;
    const raw = bytes.toString('latin1', this.start, this.end);
    const current = this.text;
    if (raw !== current && unescapeText(raw, this.layers) !== current) {
      throw new StaleSourceError(this.document.file, 'it changed meanwhile');
    }
    return createMinimalEdit(bytes, this, this.layers, text);
  }
}

export const getRelativePath = ({ reference }: Link): string[] => [
  ...Array<string>(reference.parentCount).fill('..'),
  ...reference.segments,
];
