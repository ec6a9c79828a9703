// The location that a link targets.
import { File } from '../../fs/tree.ts';
import type { Span } from '../../text/span.ts';
import type { Range } from '../../text/source-text.ts';
import { checkLink, type LinkCheck } from '../../resolver/check-link.ts';
import type { Link } from '../../resolver/link.ts';
import { getTargetId, getTargetDocument } from './symbols.ts';

export interface DefinitionLocation {
  file: File;
  /** `undefined` if the target is the whole file. */
  range: Range | undefined;
}

/** The passage that a link's text directive finds, in bytes. */
function findPassage(linkCheck: LinkCheck): Span | undefined {
  const passage = linkCheck.fragment?.passage;
  if (!passage) return undefined;
  const source = getTargetDocument(linkCheck)!.text.bytes.toString();
  const start = Buffer.byteLength(source.slice(0, passage.start));
  return { start, end: start + Buffer.byteLength(source.slice(passage.start, passage.end)) };
}

export function getDefinition(link: Link): DefinitionLocation | undefined {
  const linkCheck = checkLink(link);
  const { target } = linkCheck.resolution;
  if (!(target instanceof File) || linkCheck.ruleId === 'missing-fragment') return undefined;
  const passage = findPassage(linkCheck);
  const location = passage ? { ...passage, document: getTargetDocument(linkCheck)! } : getTargetId(linkCheck);
  return location
    ? { file: location.document.file, range: location.document.text.toRange(location) }
    : { file: target, range: undefined };
}
