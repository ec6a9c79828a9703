import { formatCount } from '../../../../shared/wording.ts';
import { findId } from '../../languages/ids.ts';
import type { Link } from '../../resolver/link.ts';
import { getDisplayPath } from '../list-sites.ts';
import { getId, type Id } from '../navigation/symbols.ts';
import { formatCode } from './markdown.ts';

const MAX_NAMED = 3;

/** `links` are those that lead to the id. */
export function getIdHover({ document, name, start }: Id, links: Link[]): string {
  if (getId(document, findId(document.scan, name)).start !== start) {
    return 'No link can lead here: links find another element with this id';
  }
  if (links.length === 0) return 'No link leads here';
  const files = [...new Set(links.map((link) => link.document.file))];
  const named = files
    .slice(0, MAX_NAMED)
    .map((file) => (file === document.file ? 'this file' : formatCode(getDisplayPath(document.workspace, file))));
  const more = files.length > MAX_NAMED ? ` and ${formatCount(files.length - MAX_NAMED, 'more file')}` : '';
  const verb = links.length === 1 ? 'leads' : 'lead';
  return `**${formatCount(links.length, 'link')}** ${verb} here, from ${named.join(', ')}${more}`;
}
