// What was inferred about a link's site, and from what. Configured values are omitted.
import type { LinkCheck } from '../../resolver/check-link.ts';
import { getSiteFacts, getDisplayPath, type SiteFact } from '../list-sites.ts';
import { formatCode, joinParts, formatField, formatText, type Line } from './markdown.ts';

function formatFact({ name, value }: SiteFact): string {
  if (name === 'url') return 'URL';
  return name === 'routed' ? name : `${name} ${formatCode(value)}`;
}

export function formatSite({ link, ruleId }: LinkCheck): Line {
  const { workspace, site } = link.document;
  if (!workspace.containsPath(site.root.path)) return undefined;
  const inferred = getSiteFacts(site, (directory) => getDisplayPath(workspace, directory))
    .filter(({ name, evidence }) => evidence !== undefined && !Object.hasOwn(site.configuration.origins, name))
    // A link that leaves the subpath does not use the root, although it may be counted among the root's evidence.
    .filter(({ name }) => name !== 'root' || ruleId !== 'outside-site');
  const groups = Map.groupBy(inferred, ({ evidence }) => evidence!);
  const phrases = Array.from(
    groups,
    ([evidence, facts]) => `${facts.map(formatFact).join(', ')} from ${formatText(evidence)}`,
  );
  return formatField('Site', joinParts(phrases));
}
