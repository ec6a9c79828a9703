// A link with template syntax is unchecked, unless it ends with the literal path of an asset that no file has.
import { findPathAfterVariable } from '../languages/templates/variable-prefix.ts';
import { namesDeletedFile, namesMissingAsset } from './heuristics/unknown-base.ts';
import { isAsset } from '../url/content-types.ts';
import type { Link } from './link.ts';
import { createUnchecked, Resolution } from './resolution.ts';

function endsWithMissingAsset(link: Link, path: string): boolean {
  const segments = path.split('/').filter((segment) => !/^\.{0,2}$/.test(segment));
  if (!isAsset(segments.at(-1) ?? '') || link.role.scriptImport || link.document.workspace.isIndexing) return false;
  const literalLink = link.cloneWithText(`/${segments.join('/')}`);
  // A library's stylesheet names files that only some of its users ship.
  if (link.document.language.isStylesheet) return namesDeletedFile(literalLink);
  return namesMissingAsset(literalLink, segments, (path.startsWith('/') ? '/' : '') + segments.join('/'));
}

export function resolveTemplatedLink(link: Link): Resolution {
  const path = findPathAfterVariable(link.reference.text || link.text);
  return path !== undefined && endsWithMissingAsset(link, path)
    ? new Resolution('none').markBroken('missing-file', { code: 'no-matching-file' })
    : createUnchecked({ code: 'template-syntax' });
}
