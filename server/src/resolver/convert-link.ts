// Writes a link in another form, with the same resolved URL.
import type { Form } from '../../../shared/protocol.ts';
import { hasUrl } from '../site/site.ts';
import { LITERAL } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { replaceLinkPath, splitLink } from '../url/format-link.ts';
import type { Link } from './link.ts';
import { convertMarkdownLink } from './markdown/spellings.ts';
import { hasMultipleBases } from './other-addresses.ts';
import type { Resolution } from './resolution.ts';
import { resolveLink } from './resolve.ts';
import { preserveDotPrefix } from './rewrite.ts';

function canTake(link: Link, { lookupKind }: Resolution, form: Form): boolean {
  const { document, reference, role } = link;
  if (link.writing !== LITERAL || reference.form === form || role === ROLES.origin) return false;
  // A compiler or a router reads these, not only a browser.
  if (role.scriptImport || role.keepsForm || role.mayNotBeUrl) return false;
  // A script's markup may be rendered at any route.
  if (form === 'relative' && document.language.isScript) return false;
  if (lookupKind !== 'url' && (lookupKind !== 'document' || role.staysInDocument)) return false;
  if (form === 'absolute' ? !hasUrl(document.site) : role.prefersAbsolute) return false;
  if (role.resolvesElsewhere && (form === 'relative' || reference.form === 'relative')) return false;
  if (form === 'relative' && hasMultipleBases(document)) return false;
  // A partial's links must work from every page that includes it.
  return document.getLinkBase(link) !== undefined || (form !== 'relative' && reference.form !== 'relative');
}

/** `text` in another form with the same resolved URL; nothing if it has that form, or cannot take it. */
export function convertLinkForm(link: Link, text: string, resolution: Resolution, form: Form): string | undefined {
  if (link.document.language.isMarkdown) return convertMarkdownLink(link, text, resolution, form);
  const path = resolution.lookupKind === 'document' ? resolution.base?.path : resolution.path;
  if (!path || !canTake(link, resolution, form)) return undefined;
  const base = link.document.getLinkBase(link) ?? link.document.rootBase;
  const url = URL.parse(text, base.href);
  if (!url) return undefined;
  const written = splitLink(text);
  const inheritsQuery = link.reference.pathless && !written.suffix.startsWith('?');
  // Names are spelled as the link has them, else as the URL does, so that not even an escape changes.
  const spellings = `${url.pathname}/${written.path}`.replace(/^\/+/, '/');
  const model = spellings + (inheritsQuery ? url.search : '') + written.suffix;
  const respelled = replaceLinkPath(model, { path, form, base: base.path, origin: url.origin });
  const result = form === 'relative' ? preserveDotPrefix(link, respelled) : respelled;
  if (URL.parse(result, base.href)?.href !== url.href) return undefined;
  // A bundler looks a relative link up on the disk, where the same URL may be another file or none.
  const relative =
    form === 'relative' && link.document.site.project?.isBundler ? resolveLink(link.cloneWithText(result)) : resolution;
  return relative.target === resolution.target ? result : undefined;
}
