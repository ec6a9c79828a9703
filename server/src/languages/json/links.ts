// The links of import maps, speculation rules, JSON-LD and web manifests.
import { loadJsonc } from '../../libraries.ts';
import { LAYER } from '../../text/escapes.ts';
import { NOT_A_SOURCE } from '../records.ts';
import type { Span } from '../../text/span.ts';
import type { Region } from '../region.ts';
import { ROLES, type Role } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';

const MAX_KEY_DEPTH = 16;

/** Calls `visit` for each string value, with its path of keys and its range. An array's items have the key `*`. */
function visitStrings(region: Region, visit: (path: string[], value: string, span: Span) => void): void {
  // The library's scanner, because its parser recurses and deep nesting would overflow the stack.
  const text = region.getBinary();
  const scanner = loadJsonc().createScanner(text, true);
  const path: string[] = [];
  let previousToken = '';
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const token = text[start] ?? '';
    if (token === '{' || token === '[') path.push(token === '[' ? '*' : '');
    else if (token === '}' || token === ']') path.pop();
    else if (token === '"' && path.length > 0 && path.length <= MAX_KEY_DEPTH) {
      const value = scanner.getTokenValue();
      if (previousToken !== ':' && path.at(-1) !== '*') path[path.length - 1] = value;
      else if (!scanner.getTokenError()) visit(path, value, { start: start + 1, end: scanner.getPosition() - 1 });
    }
    previousToken = token;
  }
}

type RoleSelector = (path: string[], value: string) => Role | undefined;

function readStrings(region: Region, scan: ScanBuilder, getRole: RoleSelector): void {
  visitStrings(region, (path, value, { start, end }) => {
    const role = getRole(path, value);
    if (!role) return;
    // In structured data a fragment names a node of the graph, not an element.
    const hash = role.prefersAbsolute ? region.getBinary(start, end).indexOf('#') : -1;
    if (hash !== 0) scan.addLink(region, role, start, hash < 0 ? end : start + hash, LAYER.json);
  });
}

const getImportMapRole: RoleSelector = (path, value) => {
  const isValue = (path[0] === 'imports' && path.length === 2) || (path[0] === 'scopes' && path.length === 3);
  if (!isValue) return undefined;
  return value.endsWith('/') ? ROLES.importMapPrefix : ROLES.importMapValue;
};

const getSpeculationRole: RoleSelector = (path) =>
  /^(?:prefetch|prerender\w*)\.\*\.urls\.\*$/.test(path.join('.')) ? ROLES.related : undefined;

/** The schema.org properties whose string value is a URL, if it has the form of one. */
const URL_PROPERTY = /^(?:url|\w+Url|image|logo|photo|screenshot|thumbnail|sameAs|item|mainEntityOfPage|relatedLink)$/;
const IDENTIFIER_PROPERTY = /^(?:@id|target|urlTemplate)$/;
const URL_FORM = /^(?:https?:\/|\.{0,2})\/|^[^\s:]+\.(?:html?|png|jpe?g|gif|svg|webp|avif|mp[34]|webm|pdf)$/i;

const getStructuredDataRole: RoleSelector = (path, value) => {
  const property = path.findLast((key) => key !== '*') ?? '';
  if (path.includes('@context') || !URL_FORM.test(value)) return undefined;
  if (IDENTIFIER_PROPERTY.test(property)) return ROLES.structuredDataId;
  return URL_PROPERTY.test(property) ? ROLES.structuredData : undefined;
};

const ROLE_SELECTOR_BY_SCRIPT_TYPE = new Map([
  ['importmap', getImportMapRole],
  ['speculationrules', getSpeculationRole],
  ['application/ld+json', getStructuredDataRole],
]);

/** Reads the content of a `<script>` whose `type`, in lower case, is a JSON format that holds URLs. */
export function readScriptJson(region: Region, scan: ScanBuilder, type: string): void {
  const getRole = ROLE_SELECTOR_BY_SCRIPT_TYPE.get(type.trim());
  if (getRole) readStrings(region, scan, getRole);
}

/** https://www.w3.org/TR/appmanifest/ and https://wicg.github.io/manifest-incubations/ */
const MANIFEST_ROLES = new Map([
  ['start_url', ROLES.related],
  ['scope', ROLES.origin],
  ['icons.*.src', ROLES.image],
  ['screenshots.*.src', ROLES.image],
  ['shortcuts.*.url', ROLES.related],
  ['shortcuts.*.icons.*.src', ROLES.image],
  ['share_target.action', ROLES.action],
  ['file_handlers.*.action', ROLES.action],
  ['file_handlers.*.icons.*.src', ROLES.image],
  ['protocol_handlers.*.url', ROLES.action],
  ['note_taking.new_note_url', ROLES.related],
  ['related_applications.*.url', ROLES.related],
]);

/** Many tools name a file manifest.json; one with none of these keys is not a web manifest. */
export function readManifest(region: Region, scan: ScanBuilder): void {
  readStrings(region, scan, (path) => MANIFEST_ROLES.get(path.join('.')));
  if (scan.linksEnd === 0) scan.traits |= NOT_A_SOURCE;
}
