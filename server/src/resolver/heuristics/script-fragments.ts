// Ids that a page's scripts may create, and fragments that they may interpret.
import { File } from '../../fs/tree.ts';
import { findScriptNames, getInlineScriptCode, isShell, listUnnamedHeadings } from '../../languages/html/scripted.ts';
import { getIdName, listIdIndices } from '../../languages/ids.ts';
import { exceedsScriptLimits } from '../../languages/javascript/generated.ts';
import { getLanguage } from '../../languages/registry.ts';
import { ROLES } from '../../languages/roles.ts';
import type { UncheckedReason } from '../reasons.ts';
import { resolveLink } from '../resolve.ts';
import { SourceDocument } from '../source-document.ts';
import type { Workspace } from '../workspace.ts';

interface PageScripting {
  isShell: boolean;
  /** The names in the inline scripts. */
  names: Set<string>;
  readsFragment: boolean;
}

const MINIFIED_NAME = /[.-]min\.[cm]?js$/;

function readPageScripting(page: File, workspace: Workspace): PageScripting {
  const scan = workspace.getScan(page);
  const { bytes } = workspace.getText(page, 'readShared');
  const { markup } = getLanguage(page)!;
  const code = getInlineScriptCode(bytes, scan);
  return {
    isShell: markup !== undefined && isShell(bytes, markup),
    names: findScriptNames(code, exceedsScriptLimits(Buffer.from(code), true)),
    readsFragment: code.includes('location.hash'),
  };
}

function readScriptNames(script: File, workspace: Workspace): Set<string> {
  const { bytes } = workspace.getText(script);
  return findScriptNames(bytes.toString(), MINIFIED_NAME.test(script.name) || exceedsScriptLimits(bytes, true));
}

function listLocalScripts(page: File, workspace: Workspace): File[] {
  const targets = new SourceDocument(workspace, page)
    .listLinksByRole(ROLES.script)
    .map((link) => resolveLink(link).target);
  return targets.filter((target) => target instanceof File).map(({ real }) => real);
}

/** Slug algorithms differ only in what this removes: case, accents, punctuation and separators. */
const normalizeSlug = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function listHeadingSlugs(page: File, workspace: Workspace): Set<string> {
  const { markup } = getLanguage(page)!;
  return new Set(
    markup ? listUnnamedHeadings(workspace.getText(page, 'readShared').bytes, markup).map(normalizeSlug) : [],
  );
}

/** Returns the first and the last word of each id that has several. */
function listIdWords(page: File, workspace: Workspace): Set<string> {
  const scan = workspace.getAnchorScan(page);
  const ids = listIdIndices(scan).map((index) => workspace.strings.getText(getIdName(scan, index)));
  const wordLists = ids.map((id) => id.split(/[-_]|(?<=[a-z\d])(?=[A-Z])|(?=[A-Z][a-z])/));
  return new Set(wordLists.flatMap((words) => (words.length > 1 ? [words[0]!, words.at(-1)!] : [])));
}

/** Whether a script fills `page`, which has next to no content of its own. */
export const isScriptShell = (page: File, workspace: Workspace): boolean =>
  workspace.query(readPageScripting, page).isShell;

/** Explains the decoded fragment `name`, which matches no id of `page`, a page with scripts. */
export function explainScriptFragment(page: File, name: string, workspace: Workspace): UncheckedReason | undefined {
  const scripting = workspace.query(readPageScripting, page);
  if (scripting.isShell) return { code: 'script-shell' };
  if (name.includes('/')) return { code: 'hash-route' };
  // `"step-" + n` creates `step-2`.
  const hasName = (names: Set<string>) => names.has(name) || names.has(name.replace(/(?<=\w[-_])\d+$/, ''));
  if (hasName(scripting.names)) return { code: 'script-id' };
  // A script that reads `#help` or `#help;intro` may show `helpPanel` or `tab-help`.
  if (scripting.readsFragment && workspace.query(listIdWords, page).has(name.replace(/[;:,].*/s, ''))) {
    return { code: 'script-fragment' };
  }
  if (workspace.query(listLocalScripts, page).some((script) => hasName(workspace.query(readScriptNames, script)))) {
    return { code: 'script-id' };
  }
  // A repeated heading gets a numeric suffix.
  const slugs = workspace.query(listHeadingSlugs, page);
  const isSlug = [name, name.replace(/[-_]\d+$/, '')].map(normalizeSlug).some((slug) => slug !== '' && slugs.has(slug));
  return isSlug ? { code: 'heading-slug' } : undefined;
}
