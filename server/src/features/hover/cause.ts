// Why a link is broken. The editor shows the problem's own message just above, so this tells what is there instead.
import { formatCount } from '../../../../shared/wording.ts';
import { File } from '../../fs/tree.ts';
import { countIds } from '../../languages/ids.ts';
import { getIdScan } from '../../resolver/fragments.ts';
import { getFragmentTarget } from '../../resolver/markdown/fragments.ts';
import { encodePath } from '../../url/path.ts';
import { locateMissingPath } from '../../resolver/heuristics/missing-path.ts';
import type { LinkCheck } from '../../resolver/check-link.ts';
import type { BrokenRuleId } from '../../resolver/resolution.ts';
import { getDisplayPath } from '../list-sites.ts';
import { formatCode, formatText } from './markdown.ts';
import { formatReasonMessage } from '../../resolver/reasons.ts';

function findMissingName({ link, resolution: { mount, path, rule, reason } }: LinkCheck): string {
  if (reason) return formatText(formatReasonMessage(reason));
  if (!mount || !path || rule) return 'the file is missing';
  const { workspace } = link.document;
  const { directory, rest } = locateMissingPath(mount.directory, path.slice(mount.prefix.length));
  const [name = ''] = rest;
  if (!workspace.containsPath(directory.path)) return 'the file is missing';
  if (directory.entries.get(name) instanceof File) return `${formatCode(name)} is a file, not a directory`;
  return `${formatCode(name)} is missing from the directory ${formatCode(getDisplayPath(workspace, directory))}`;
}

const CAUSES: Record<BrokenRuleId, (linkCheck: LinkCheck) => string> = {
  'missing-file': findMissingName,
  'case-mismatch': ({ resolution }) => {
    const [spelling] = resolution.caseVariants ?? [];
    const name = spelling?.find((real, index) => real !== resolution.path![index]);
    return `only a disk that ignores case finds ${name === undefined ? 'it' : formatCode(name)}`;
  },
  'invalid-url': () => 'the URL parser fails on it',
  'malformed-link': () => 'the browser never asks for this URL',
  'missing-fragment': ({ link, resolution }) => {
    const count = countIds(getIdScan(link.document.workspace, getFragmentTarget(link, resolution))!);
    return `the fragment is missing among the ${formatCount(count, 'id')} there`;
  },
  'dead-link': () => 'the URL no longer works',
  'missing-text': () => 'the page opens with nothing highlighted',
  'outside-site': ({ link }) => `it does not start with ${formatCode(encodePath([...link.document.site.subpath, '']))}`,
  'base-moves-fragment': () => 'a lone fragment is resolved against the base, not against this page',
};

export const formatCause = (linkCheck: LinkCheck): string => CAUSES[linkCheck.ruleId!](linkCheck);
