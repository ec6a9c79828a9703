import type { Content } from '../url/content-types.ts';
import { ROLE_MASK } from './records.ts';

/** What a link is for, as far as that changes how it resolves or what can be wrong with it. */
interface RoleProperties {
  expects: Content;
  /** A click follows it. */
  navigates?: true;
  /** Fetched as the parser meets it, so a later `<base>` comes too late. */
  loadsWhileParsing?: true;
  needsNoFile?: true;
  /** A tool reads it, in the form that it has: it gets no advice and is not converted. */
  isConfiguration?: true;
  /** A lone `#id` stays in its document under any base. */
  staysInDocument?: true;
  ignoresBase?: true;
  /** Read away from the page. */
  needsAbsolute?: true;
  /** Crawlers expect an absolute URL, so a conversion keeps one. A relative one is valid. */
  prefersAbsolute?: true;
  /** Blocked, not upgraded, as mixed content. */
  blockable?: true;
  /** Usually answered by a program. */
  endpoint?: true;
  /** Its base is not known from the source, so a missing file is unchecked. */
  resolvesElsewhere?: true;
  /** Found by a preprocessor's rules, not as a URL. */
  module?: 'sass' | 'less';
  /** Its value must start with `/`, `./` or `../`, or be absolute. */
  specifier?: true;
  /** It is written in Markdown's own syntax, which a generator may rewrite. */
  isMarkdownSyntax?: true;
  /** A script's literal that a compiler, a bundler or the module loader resolves: as a `module`, or as a `file`'s exact path. */
  scriptImport?: 'module' | 'file';
  /** The editor's TypeScript support updates it when a script moves. */
  isCompilerImport?: true;
  /** Only code knows whether the value is a URL of this site, so a miss is unchecked. */
  mayNotBeUrl?: true;
  /** A framework treats each form of URL differently, so it is not converted. */
  keepsForm?: true;
}

const EARLY = { loadsWhileParsing: true } as const;
const CSS = { ...EARLY, staysInDocument: true } as const;
const PREPROCESSED = { ...CSS, resolvesElsewhere: true } as const;

const ROLE_TABLE = {
  anchor: { expects: 'page', navigates: true },
  download: { expects: 'any', navigates: true },
  citation: { expects: 'page' },
  action: { expects: 'page', endpoint: true },
  ping: { expects: 'page', endpoint: true },
  refresh: { expects: 'page', ...EARLY },
  base: { expects: 'page', needsNoFile: true, ignoresBase: true },
  origin: { expects: 'any', needsNoFile: true },
  canonical: { expects: 'page', needsAbsolute: true },
  related: { expects: 'any' },
  preload: { expects: 'any', ...EARLY },
  social: { expects: 'any', needsAbsolute: true, ignoresBase: true },
  stylesheet: { expects: 'style', blockable: true, ...EARLY },
  script: { expects: 'script', blockable: true, ...EARLY },
  font: { expects: 'font', blockable: true, ...EARLY },
  frame: { expects: 'page', blockable: true, ...EARLY },
  object: { expects: 'any', blockable: true, ...EARLY },
  image: { expects: 'image', ...EARLY },
  media: { expects: 'media', ...EARLY },
  importMapValue: { expects: 'script', blockable: true, specifier: true, ...EARLY },
  importMapPrefix: { expects: 'script', needsNoFile: true, specifier: true, ...EARLY },
  svgReference: { expects: 'image', ...CSS },
  cssUrl: { expects: 'image', ...CSS },
  cssImport: { expects: 'style', blockable: true, ...EARLY },
  customProperty: { expects: 'image', resolvesElsewhere: true, ...CSS },
  preprocessedUrl: { expects: 'any', ...PREPROCESSED },
  preprocessedFont: { expects: 'font', ...PREPROCESSED },
  sassModule: { expects: 'style', module: 'sass' },
  /** Unlike `@use`, `@import` also finds import-only files. */
  sassImport: { expects: 'style', module: 'sass' },
  lessModule: { expects: 'style', module: 'less' },
  /** `@import (inline)` adds no extension. */
  inlineLessModule: { expects: 'any', module: 'less' },
  optionalLessModule: { expects: 'style', module: 'less' },
  imageMap: { expects: 'any', staysInDocument: true },
  /** A script reads the attribute, so the first `<base>` applies wherever it is. */
  lazyImage: { expects: 'image' },
  structuredData: { expects: 'any', prefersAbsolute: true },
  structuredDataId: { expects: 'any', prefersAbsolute: true, needsNoFile: true },
  moduleImport: { expects: 'any', scriptImport: 'module', specifier: true, isCompilerImport: true },
  commonJsImport: { expects: 'any', scriptImport: 'module', specifier: true, isCompilerImport: true },
  /** The argument of `require.resolve` or of a test's `mock`. */
  modulePath: { expects: 'any', scriptImport: 'module', specifier: true },
  /** `new URL(path, import.meta.url)`. */
  moduleUrl: { expects: 'any', scriptImport: 'file' },
  componentTemplate: { expects: 'page', scriptImport: 'file' },
  componentStyle: { expects: 'style', scriptImport: 'file' },
  /** A client-side router follows it, and prepends the site's base path. */
  routerLink: { expects: 'page', navigates: true, keepsForm: true },
  /** The source of a framework's image component. */
  componentImage: { expects: 'image', keepsForm: true },
  /** An attribute of an unknown component, which may or may not be a URL. */
  componentAttribute: { expects: 'any', mayNotBeUrl: true },
  /** The root-relative path of an asset, as the value of an object's property. */
  assetProperty: { expects: 'any', mayNotBeUrl: true },
  /** An entry of a generator's navigation. */
  navigation: { expects: 'page', isConfiguration: true },
  ruleDestination: { expects: 'page', isConfiguration: true },
  markdownLink: { expects: 'page', navigates: true, isMarkdownSyntax: true },
  markdownImage: { expects: 'image', isMarkdownSyntax: true, ...EARLY },
  /** A link reference definition that its file does not use. */
  unusedDefinition: { expects: 'any', isMarkdownSyntax: true },
  /** `<https://…>`. With no scheme it would be text. */
  autolink: { expects: 'page', navigates: true, prefersAbsolute: true },
  /** A URL in running text, which only some renderers turn into a link. */
  bareUrl: { expects: 'page', navigates: true, prefersAbsolute: true },
  listed: { expects: 'page' },
} as const satisfies Record<string, RoleProperties>;

export type RoleName = keyof typeof ROLE_TABLE;
export interface Role extends RoleProperties {
  id: number;
  name: RoleName;
}

// Every role gets every key, in one order, so that reading a property stays monomorphic.
const EMPTY_PROPERTIES = Object.fromEntries(
  Object.values(ROLE_TABLE)
    .flatMap(Object.keys)
    .map((key) => [key, undefined]),
);

export const ROLE_LIST = Object.entries(ROLE_TABLE).map(
  ([name, properties], id) => ({ ...EMPTY_PROPERTIES, ...properties, id, name }) as Role,
);
if (ROLE_LIST.length > ROLE_MASK + 1) throw new RangeError(`${ROLE_LIST.length} roles overflow ROLE_MASK`);

export const ROLES = Object.fromEntries(ROLE_LIST.map((role) => [role.name, role])) as Record<RoleName, Role>;
