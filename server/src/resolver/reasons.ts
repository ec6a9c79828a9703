// Maps reason codes to messages. The codes are public, as `reasonCode`; no logic depends on a message.
import { UNCHECKED_URL_REASONS } from '../../../shared/external-links.ts';
import { FRAMEWORK_REASONS } from '../frameworks/reasons.ts';
import { HOSTING_REASONS } from '../hosting/reasons.ts';
import { LANGUAGE_REASONS } from '../languages/reasons.ts';
import type { Reason } from '../text/reason.ts';

const ADDRESS_REASONS = {
  untitled: 'the file has no address: it is not saved yet',
  'outside-root': "the file has no address: it is outside the site's root",
  component: 'the file has no address: it is a component',
  template: 'the file has no address: it is a template',
  'generated-address': 'the file has no address: the generator assigns one',
  included: 'the file has no address: other pages include it',
  'partial-directory': 'the file has no address: its directory contains layouts or partials',
  'partial-name': 'the file has no address: it is named as a partial',
  'test-markup': 'the file has no address: it is markup that a test reads',
  'unbuilt-page': 'the file has no address: its generator builds no page from it',
  'markup-fragment': 'the file has no address: it is not a document, unlike most pages of its site',
} as const;

const PATH_REASONS = {
  external: 'the link leads to another site',
  'other-scheme': 'the link is not a web address',
  'other-site-on-host': 'the link leads to another site on this host',
  'shared-host': 'the host may serve more than this directory',
  ignored: 'the settings ignore the link',
  suppressed: 'a comment suppresses the problem',
  'unknown-base': 'the base is not known',
  placeholder: 'the path contains a placeholder',
  endpoint: 'a server may handle the request',
  routed: 'the site is routed, so a server or a build may supply the page',
  'path-info': 'a script may handle the rest of the path',
  'client-route': 'a script may handle the click',
  'test-fixture': 'the file is a test fixture, whose server is not known',
  'unreadable-directory': 'the directory cannot be read',
  'git-ignored': 'git ignores the path, and it is not built or installed yet',
  'sparse-checkout': 'the sparse checkout omits the file',
  'absent-submodule': 'the submodule is not checked out',
  'uninstalled-package': 'the package is not installed yet',
  'package-entry': "the package's package.json selects the file",
  'minified-output': 'the build minifies a file of that name',
  'copied-file': 'the build copies the file there',
  'same-name-source': 'the build may generate the file from a source of that name',
  'same-name-file': 'code decides what is served, and the project has a file of that name',
  'relocated-source': 'the link is resolved against the location to which the build moves this file',
  'inlined-stylesheet': 'the link may be resolved against the stylesheet that imports this one',
  'possible-alias': 'the path may start with an alias',
  'load-path': 'the module may be on a load path',
} as const;

const MARKDOWN_REASONS = {
  'outside-repository': 'the link leaves the repository',
  'partial-content': 'the file is a template or a partial, which is shown at another address',
  'unmodelled-content': 'a tool whose rules are not known publishes the file',
  'repository-document': 'the link works where the repository is shown, but not on the site',
  'unused-definition': 'the file does not use this definition',
  'unlinked-url': 'the renderer leaves a bare URL as text',
  'route-gap': 'the page may come from {origin}',
  'rewritten-link': '{origin} may rewrite the link',
  'generated-id': 'the renderer creates such ids, as for a footnote or a line',
  'custom-slugger': 'code computes the ids of the headings',
  'uncertain-heading': "the id depends on how the renderer reads a heading's markup",
  'added-id': 'the id may come from {origin}',
  'rendered-text': 'the rendered text of Markdown is not predicted',
} as const;

const FRAGMENT_REASONS = {
  'stylesheet-fragment': 'the id belongs to the page that uses the stylesheet',
  'frame-fragment': 'the id belongs to the frame',
  'font-fragment': "a font's fragment is not an id",
  'opaque-fragment': 'the target is neither HTML nor SVG, so its viewer interprets the fragment',
  'unreadable-target': '{file} cannot be read: {cause}',
  'hash-route': 'the fragment is a route for a script',
  'fragment-parameters': 'the fragment contains parameters, not an id',
  'line-numbers': 'a script may read the fragment as line numbers',
  'redirect-page': 'the target page only redirects',
  'inlined-image': 'a build may inline this image in a page',
  'template-ids': "the target's ids may come from a template, a layout or an include",
  'rewritten-page': 'a script may fill the target page',
  'script-shell': 'a script fills the target page',
  'script-id': 'a script of the target page names the id',
  'script-fragment': 'a script of the target page may read the fragment',
  'heading-slug': 'a script may derive the id from a heading',
} as const;

/** These add detail to a `missing-file`. */
const BROKEN_REASONS = {
  unpublished: 'the file exists, but {cause} excludes it from the site',
  'unbuilt-source': 'the file exists, but the generator does not publish it',
  'no-index-page': 'the directory has no index page',
  'redirect-loop': 'it redirects more than {count} times',
  'deleted-file': 'the only file of that name was deleted',
  'no-matching-file': 'no file of the workspace ends with that path',
} as const;

/** A test holds that no two tables define one code. */
export const REASON_TABLES = [
  LANGUAGE_REASONS,
  HOSTING_REASONS,
  FRAMEWORK_REASONS,
  ADDRESS_REASONS,
  PATH_REASONS,
  MARKDOWN_REASONS,
  FRAGMENT_REASONS,
  UNCHECKED_URL_REASONS,
  BROKEN_REASONS,
] as const;

type Keys<Table> = Table extends unknown ? keyof Table & string : never;

export type ReasonCode = Keys<(typeof REASON_TABLES)[number]>;
export type UncheckedReason = Reason<Exclude<ReasonCode, keyof typeof BROKEN_REASONS>>;
export type BrokenReason = Reason<keyof typeof BROKEN_REASONS>;
export type AddressReason = Reason<keyof typeof ADDRESS_REASONS>;
export type LinkReason = Reason<ReasonCode>;

const MESSAGES: Record<ReasonCode, string> = Object.assign({}, ...REASON_TABLES);

export const formatReasonMessage = ({ code, data }: LinkReason): string =>
  data ? MESSAGES[code].replace(/\{(\w+)\}/g, (_, name: string) => data[name] ?? '') : MESSAGES[code];
