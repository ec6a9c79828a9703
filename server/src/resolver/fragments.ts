// Where a fragment leads in its target: https://html.spec.whatwg.org/multipage/browsing-the-web.html#find-a-potential-indicated-element
import { File } from '../fs/tree.ts';
import { findId, countIds, getIdName, isAnchorName } from '../languages/ids.ts';
import { HAS_SCRIPTS, HAS_TEMPLATE_CODE, QUIRKS_MODE, REDIRECTS } from '../languages/records.ts';
import { renderText } from '../languages/html/rendered/text.ts';
import { getLanguage } from '../languages/registry.ts';
import type { RenderedText } from '../url/text-fragments/rendered-text.ts';
import { ROLES } from '../languages/roles.ts';
import type { Scan } from '../languages/scan.ts';
import type { Span } from '../text/span.ts';
import { decodeName } from '../url/path.ts';
import { findText, parseTextDirectives, splitFragment } from '../url/text-fragments/index.ts';
import type { Link } from './link.ts';
import { getRenderedAnchors } from './markdown/anchors.ts';
import { getFragmentTarget, lookUpMarkdownFragment } from './markdown/fragments.ts';
import type { Resolution } from './resolution.ts';
import { explainScriptFragment, isScriptShell } from './heuristics/script-fragments.ts';
import { StaleSourceError, type Workspace } from './workspace.ts';
import type { UncheckedReason } from './reasons.ts';

export interface FragmentResult {
  /** The index of the matching id, or -1. */
  id: number;
  /** The passage that the first text directive matches, in UTF-16 units. */
  passage?: Span;
  unchecked?: UncheckedReason;
  ruleId?: 'missing-fragment' | 'missing-text';
  /** The text directive that fails. */
  failed?: { source: string; isMalformed: boolean };
  /** The fragment equals an id as written, so any other such fragment has the same verdict. */
  isExact?: true;
}

/** Returns the scan with the ids of `target`, or `undefined` if its language has none. */
export function getIdScan(workspace: Workspace, target: Resolution['target']): Scan | undefined {
  if (!(target instanceof File) || !getLanguage(target)?.hasAnchors) return undefined;
  const scan = getLanguage(target)!.isMarkdown
    ? getRenderedAnchors(target, workspace)
    : workspace.getAnchorScan(target);
  return scan.extras?.failure === undefined ? scan : undefined;
}

function indexLowerCaseAnchorNames(file: File, workspace: Workspace): Map<string, number> {
  const scan = workspace.getAnchorScan(file);
  const names = new Map<string, number>();
  for (let index = countIds(scan) - 1; index >= 0; index--) {
    if (isAnchorName(scan, index)) names.set(workspace.strings.getText(getIdName(scan, index)).toLowerCase(), index);
  }
  return names;
}

function findIdByName(workspace: Workspace, target: File, scan: Scan, name: string): number {
  const id = findId(scan, workspace.strings.internText(name));
  if (id >= 0 || !(scan.traits & QUIRKS_MODE)) return id;
  return workspace.query(indexLowerCaseAnchorNames, target).get(name.toLowerCase()) ?? -1;
}

export const getRenderedText = (file: File, workspace: Workspace): RenderedText =>
  renderText(workspace.getText(file).bytes.toString());

const ROUTE = /^[/!]/;
const LINE_NUMBERS = /^L?\d+(?:[-:]L?\d+)?$/;
const PARAMETERS = /^[\w.[\]-]+=|^\?|^svgView\(|^xpointer\(/;

/** Returns the reason why no fragment can be checked on `target`, if there is one. */
function explainUnknownContent(
  link: Link,
  resolution: Resolution,
  target: File,
  scan: Scan,
): UncheckedReason | undefined {
  if (scan.traits & REDIRECTS) return { code: 'redirect-page' };
  if (resolution.rule?.status === 200 && scan.traits & HAS_SCRIPTS) return { code: 'rewritten-page' };
  if (
    link.role.navigates &&
    target === link.document.file &&
    getLanguage(target)!.isImage &&
    link.document.site.routed
  ) {
    return { code: 'inlined-image' };
  }
  const isTemplate =
    scan.traits & HAS_TEMPLATE_CODE ||
    (target === link.document.file && !link.document.placement.address && !link.document.placement.isOutside);
  return isTemplate ? { code: 'template-ids' } : undefined;
}

function lookUpId(link: Link, resolution: Resolution, target: File, scan: Scan, name: string): FragmentResult {
  const { workspace } = link.document;
  if (scan.traits & HAS_SCRIPTS && LINE_NUMBERS.test(name) && name === link.fragment) {
    return { id: -1, unchecked: { code: 'line-numbers' } };
  }
  const decoded = decodeName(name.replace(/[\t\r\n]/g, ''));
  const wasLookedUp = name === link.fragment && !(scan.traits & QUIRKS_MODE);
  let id = wasLookedUp ? -1 : findIdByName(workspace, target, scan, name);
  if (id < 0 && decoded !== name) id = findIdByName(workspace, target, scan, decoded);
  // The browser first looks up the fragment as the URL parser encodes it.
  if (id < 0 && /[^!-~]|["<>`]/.test(name)) {
    id = findIdByName(workspace, target, scan, new URL(`a:#${name}`).hash.slice(1));
  }
  // `#_` is a placeholder, as `#` is. `<use>` and `url()` need an element.
  const isTop = name === '' || (/^(?:top|_)$/i.test(decoded) && !link.role.staysInDocument);
  if (id >= 0 || isTop) return { id };
  const unchecked: UncheckedReason | undefined =
    (ROUTE.test(name) ? { code: 'hash-route' } : undefined) ??
    (PARAMETERS.test(name) ? { code: 'fragment-parameters' } : undefined) ??
    explainUnknownContent(link, resolution, target, scan) ??
    (scan.traits & HAS_SCRIPTS ? explainScriptFragment(target, decoded, workspace) : undefined);
  return unchecked ? { id, unchecked } : { id, ruleId: 'missing-fragment' };
}

function lookUpText(
  link: Link,
  resolution: Resolution,
  target: File,
  scan: Scan,
  directive: string,
): Partial<FragmentResult> {
  const { workspace } = link.document;
  let passage: Span | undefined;
  for (const { source, terms } of parseTextDirectives(directive)) {
    if (!terms) return { ruleId: 'missing-text', failed: { source, isMalformed: true } };
    const found = findText(workspace.query(getRenderedText, target), terms);
    passage ??= found;
    if (found) continue;
    const isFilled = scan.traits & HAS_SCRIPTS && isScriptShell(target, workspace);
    const unchecked: UncheckedReason | undefined = isFilled
      ? { code: 'script-shell' }
      : explainUnknownContent(link, resolution, target, scan);
    return unchecked ? { unchecked } : { ruleId: 'missing-text', failed: { source, isMalformed: false } };
  }
  return passage ? { passage } : {};
}

/** `link` must have a fragment, and `resolution` a target. */
export function lookUpFragment(link: Link, resolution: Resolution): FragmentResult {
  if (link.fragmentId === 0) return { id: -1 };
  if (link.role.expects === 'font') return { id: -1, unchecked: { code: 'font-fragment' } };
  const target = getFragmentTarget(link, resolution) as File;
  const scan = getIdScan(link.document.workspace, target);
  if (!scan) {
    return { id: -1, unchecked: { code: 'opaque-fragment' } };
  }
  const id = findId(scan, link.fragmentId);
  if (id >= 0) return { id, isExact: true };
  if (link.role === ROLES.imageMap && scan.extras?.mapNames?.includes(link.fragment!)) return { id };

  // Themes select an image by its fragment, as in `#only-dark`.
  if (link.document.language.isMarkdown && link.role.expects === 'image' && !link.role.staysInDocument) {
    return { id, unchecked: { code: 'fragment-parameters' } };
  }

  const { id: name, directive } = splitFragment(link.fragment!);
  try {
    if (getLanguage(target)!.isMarkdown) return lookUpMarkdownFragment(link, resolution, target, scan);
    const result = lookUpId(link, resolution, target, scan, name);
    return directive === undefined || result.ruleId
      ? result
      : { ...result, ...lookUpText(link, resolution, target, scan, directive) };
  } catch (error) {
    if (error instanceof StaleSourceError) {
      return {
        id: -1,
        unchecked: { code: 'unreadable-target', data: { file: error.file.name, cause: error.message } },
      };
    }
    throw error;
  }
}
