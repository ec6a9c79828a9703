// Looks up a fragment among the ids of a Markdown file.
import { Directory, type Entry, type File } from '../../fs/tree.ts';
import { findId } from '../../languages/ids.ts';
import { ROLES } from '../../languages/roles.ts';
import type { Scan } from '../../languages/scan.ts';
import { decodeName } from '../../url/path.ts';
import { splitFragment } from '../../url/text-fragments/index.ts';
import type { FragmentResult } from '../fragments.ts';
import type { Link } from '../link.ts';
import type { Resolution } from '../resolution.ts';
import { hasGitHubId } from './anchors.ts';
import { explainMissingAnchor } from './missing-anchor.ts';
import { findReadme } from './repository-links.ts';

/** Returns the entry whose ids the link's fragment names: on GitHub, a directory shows its README. */
export function getFragmentTarget({ document }: Link, { target, lookupKind }: Resolution): Entry | undefined {
  const showsReadme = target instanceof Directory && document.language.isMarkdown && lookupKind !== 'url';
  return showsReadme ? (findReadme(target) ?? target) : target;
}

export function lookUpMarkdownFragment(link: Link, resolution: Resolution, target: File, scan: Scan): FragmentResult {
  const { workspace, language, content } = link.document;
  const isRendered = workspace.sites.findContentSite(target) !== undefined;
  // A server sends the file as plain text, unless it renders it.
  if (resolution.lookupKind === 'url' && !resolution.route) return { id: -1, unchecked: { code: 'opaque-fragment' } };
  const { id: name, directive } = splitFragment(link.fragment!);
  const decoded = decodeName(name);
  // GitHub prefixes each id, and retries a fragment in lower case.
  const isOnGitHub = language.isMarkdown && !content;
  const variants = isOnGitHub
    ? [decoded.toLowerCase(), decoded.replace(/^user-content-/, '')]
    : [encodeURIComponent(decoded.toWellFormed())];
  const ids = [name, decoded, ...variants].map((candidate) => findId(scan, workspace.strings.internText(candidate)));
  const id = ids.find((index) => index >= 0) ?? -1;
  if (id >= 0 || /^(?:top|_)?$/i.test(decoded)) {
    return directive === undefined ? { id } : { id, unchecked: { code: 'rendered-text' } };
  }
  if (/^[/!]/.test(name)) return { id, unchecked: { code: 'hash-route' } };
  if (/^[\w.[\]-]+=|^\?/.test(name)) return { id, unchecked: { code: 'fragment-parameters' } };
  // `scan` has the generator's ids, but this link leads to the file on GitHub.
  if (isOnGitHub && isRendered && resolution.lookupKind !== 'url' && hasGitHubId(target, decoded, workspace)) {
    return { id };
  }
  const unchecked = explainMissingAnchor(target, decoded, workspace);
  if (!unchecked && content && link.role === ROLES.unusedDefinition) {
    return { id, unchecked: { code: 'unused-definition' } };
  }
  return unchecked ? { id, unchecked } : { id, ruleId: 'missing-fragment' };
}
