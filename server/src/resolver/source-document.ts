import type { ContentSite } from '../site/content-sites.ts';
import type { Site } from '../site/site.ts';
import type { File } from '../fs/tree.ts';
import {
  BEFORE_BASE,
  HAS_BASE,
  LINK_BITS,
  LINK_END,
  LINK_SIZE,
  LINK_START,
  LITERAL,
  ROLE_MASK,
  ROOT_HELPER,
  UPGRADES_REQUESTS,
} from '../languages/records.ts';
import type { Language } from '../languages/language.ts';
import { getLanguage } from '../languages/registry.ts';
import { ROLES, type Role } from '../languages/roles.ts';
import { copyScan, type Scan } from '../languages/scan.ts';
import { scanSource } from '../languages/scanner.ts';
import { SourceText } from '../text/source-text.ts';
import { Base } from './base.ts';
import { findIncludedBaseSource, findIncluders } from './includes.ts';
import { Link } from './link.ts';
import { addRenderedIds, getRenderedScan } from './markdown/anchors.ts';
import { explainMissingAddress } from './partials.ts';
import type { Workspace } from './workspace.ts';
import type { AddressReason } from './reasons.ts';
import { getRouteTable } from '../site/route-table.ts';

/** A source's address, against which its relative links are resolved. */
export interface Placement {
  address: Base | undefined;
  /** Set if `address` is `undefined`. */
  reason: AddressReason | undefined;
  /** The source is outside the served directories, and is not a partial. */
  isOutside: boolean;
}

/** A snapshot of a source in its site. It is cheap to create, and must not be kept across changes. */
export class SourceDocument {
  readonly workspace: Workspace;
  readonly file: File;
  readonly language: Language;
  readonly scan: Scan;
  readonly site: Site;
  /** Set for a Markdown file that a generator reads. */
  readonly content: ContentSite | undefined;
  #text: SourceText | undefined;
  #placement: Placement | undefined;
  #baseElement: Link | null | undefined;
  #base: Base | null | undefined;

  /** With `draft`, the source as it would be with that text. */
  constructor(workspace: Workspace, file: File, draft?: Buffer) {
    this.workspace = workspace;
    this.file = file;
    this.language = getLanguage(file)!;
    const draftScan = draft && copyScan(scanSource(draft, this.language, workspace.builder));
    if (!this.language.isMarkdown) this.scan = draftScan ?? workspace.getScan(file);
    else this.scan = draftScan ? addRenderedIds(file, draftScan, workspace) : getRenderedScan(file, workspace);
    this.content = this.language.isMarkdown ? workspace.sites.findContentSite(file) : undefined;
    this.#text = draft && new SourceText(draft);
    this.site = workspace.sites.getFileSite(file);
  }

  get text(): SourceText {
    return (this.#text ??= this.workspace.getText(this.file));
  }

  /** The result is valid only until the next scan or shared read. */
  readSharedText(): SourceText {
    return this.#text ?? this.workspace.getText(this.file, 'readShared');
  }

  get linkCount(): number {
    return this.scan.links.length / LINK_SIZE;
  }

  listLinks(): Link[] {
    return this.listLinksBetween(0, Infinity);
  }

  getLink(index: number): Link {
    return new Link(this, index);
  }

  listLinksByRole(role: Role): Link[] {
    const { links } = this.scan;
    const found: Link[] = [];
    for (let at = 0; at < links.length; at += LINK_SIZE) {
      if ((links[at + LINK_BITS]! & ROLE_MASK) === role.id) found.push(new Link(this, at / LINK_SIZE));
    }
    return found;
  }

  /** The links that touch a span of the source. */
  listLinksBetween(start: number, end: number): Link[] {
    const { links } = this.scan;
    const found: Link[] = [];
    for (let at = 0; at < links.length; at += LINK_SIZE) {
      if (links[at + LINK_START]! <= end && links[at + LINK_END]! >= start) found.push(new Link(this, at / LINK_SIZE));
    }
    return found;
  }

  get placement(): Placement {
    return (this.#placement ??= this.#findPlacement());
  }

  /** The effective `<base href>`: the document's first, or that of a partial that it includes. */
  get baseElement(): Link | undefined {
    if (this.#baseElement === undefined) this.#baseElement = this.#findBaseElement() ?? null;
    return this.#baseElement ?? undefined;
  }

  /** `undefined` if the base is not known. */
  get base(): Base | undefined {
    if (this.#base === undefined) this.#base = this.#findBase() ?? null;
    return this.#base ?? undefined;
  }

  getLinkBase(link: Link): Base | undefined {
    const isEmptyAction = link.role === ROLES.action && link.pathId === 0;
    return link.role.ignoresBase || link.bits & BEFORE_BASE || isEmptyAction ? this.placement.address : this.base;
  }

  /** The site's root, as a base for what has none of its own. */
  get rootBase(): Base {
    return new Base(this.site, this.file, [...this.site.subpath, '']);
  }

  /** Whether the `absolute` setting matches the file. */
  get needsAbsoluteLinks(): boolean {
    return this.site.configuration.absolute?.(this.file) ?? false;
  }

  /** Two sources of one directory with equal keys resolve every link that has a path identically. */
  get contextKey(): string {
    const { address, reason, isOutside } = this.placement;
    // Such a page's URL, and how its links are read, may differ from those of its neighbours.
    if (this.language.isMarkdown || (address && getRouteTable(this.site).hasRoute(this.file))) return this.file.name;
    // An included partial has bases of its own.
    const isIncluded =
      !address && this.language.isMarkup && findIncluders(this.file, this.site, this.workspace).length > 0;
    const base = this.baseElement ? this.base?.href : '';
    const requirements = `${this.needsAbsoluteLinks} ${this.scan.traits & UPGRADES_REQUESTS}`;
    return `${this.language.id} ${reason?.code} ${isOutside} ${requirements} ${base} ${isIncluded ? this.file.name : ''}`;
  }

  get #mayBePartial(): boolean {
    return this.language.isMarkup || this.language.isComponent;
  }

  #findPlacement(): Placement {
    const { file, site } = this;
    if (isUntitled(file)) return { address: undefined, reason: { code: 'untitled' }, isOutside: true };
    if (this.language.isMarkdown && !getRouteTable(site).hasRoute(file)) {
      return {
        address: undefined,
        reason: { code: this.content ? 'unbuilt-page' : 'outside-root' },
        isOutside: !this.content,
      };
    }
    const reason = this.#mayBePartial ? explainMissingAddress(file, site, this.workspace) : undefined;
    const path = reason === undefined ? getRouteTable(site).getAddress(file) : undefined;
    if (!path) {
      return { address: undefined, reason: reason ?? { code: 'outside-root' }, isOutside: reason === undefined };
    }
    return {
      address: new Base(site, file, path),
      reason,
      isOutside: false,
    };
  }

  #findBaseElement(): Link | undefined {
    if (this.scan.traits & HAS_BASE) return this.listLinksByRole(ROLES.base)[0];
    const source = this.scan.extras?.includes && this.workspace.query(findIncludedBaseSource, this.file);
    return source && new SourceDocument(this.workspace, source).baseElement;
  }

  #findBase(): Base | undefined {
    const { address } = this.placement;
    const element = this.baseElement;
    if (!element) {
      return address ?? (this.site.project?.hasRootBasedTemplates && this.#mayBePartial ? this.rootBase : undefined);
    }
    if (element.writing === ROOT_HELPER) {
      return new Base(this.site, this.file, [...this.site.subpath, ...element.reference.segments], element);
    }
    if (element.writing !== LITERAL) return undefined;
    return (address ?? (element.reference.form === 'relative' ? undefined : this.rootBase))?.applyBaseElement(element);
  }
}

/** An untitled buffer's name starts with `/`, which no file name contains. */
export const isUntitled = (file: File): boolean => file.name.startsWith('/');
