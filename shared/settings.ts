// The one definition of the settings. The JSON schema, the extension's manifest and validation all derive from it.
import { CODES, DEFAULT_LEVELS, LEVELS, type Code, type Level } from './problems.ts';

export const SETTINGS_FILE = 'hreflens.json';
export const BASELINE_FILE_NAME = 'hreflens-baseline.json';
export const HOST_NAMES = ['static', 'github-pages', 'netlify', 'cloudflare', 'vercel', 'firebase'] as const;
export type HostName = (typeof HOST_NAMES)[number];

/** What `hreflens.json`, the editor's settings and flags may say about a site. */
export interface Settings {
  root?: string;
  url?: string;
  host?: HostName;
  cleanUrls?: boolean;
  routed?: boolean;
  index?: string[];
  mounts?: Record<string, string>;
  aliases?: Record<string, string>;
  attributes?: string[];
  absolute?: string[];
  exclude?: string[];
  ignore?: string[];
  rules?: Partial<Record<Code, Level | 'off'>>;
}

/** What only an editor is told. */
export interface EditorSettings {
  updateLinksOnMove?: 'always' | 'prompt' | 'never';
  inlayHints?: boolean;
}

/** The part of JSON Schema that the settings use. */
export interface Schema {
  type: 'string' | 'boolean' | 'array' | 'object';
  description?: string;
  enum?: readonly string[];
  pattern?: string;
  patternErrorMessage?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  default?: unknown;
}

const TEXT: Schema = { type: 'string' };
const createListSchema = (description: string): Schema => ({ type: 'array', items: TEXT, description });
const createDirectoryMapSchema = (description: string): Schema => ({
  type: 'object',
  additionalProperties: TEXT,
  description,
});
const createLevelSchema = (code: Code): Schema => ({
  type: 'string',
  enum: [...LEVELS, 'off'],
  default: DEFAULT_LEVELS[code],
});

export const SITE_SETTINGS: Record<keyof Settings, Schema> = {
  root: { type: 'string', description: 'The directory that is served.' },
  url: {
    type: 'string',
    pattern: '^[hH][tT][tT][pP][sS]?://[^\\s/?#]+(/[^?#]*)?$',
    patternErrorMessage: 'an http or https URL with no query or fragment, such as https://example.com/',
    description: 'Where the root is published, subpath included: https://example.github.io/project/',
  },
  host: { type: 'string', enum: HOST_NAMES, description: 'What serves the site. It decides clean URLs and redirects.' },
  cleanUrls: { type: 'boolean', description: 'Whether /about serves about.html. Overrides the host.' },
  routed: { type: 'boolean', description: 'Whether a server or a build answers addresses that have no file.' },
  index: createListSchema('The names of a directory\'s page. Add "listing" where the server lists directories.'),
  mounts: createDirectoryMapSchema('URL prefixes that further directories are served at: {"/static/": "assets"}'),
  aliases: createDirectoryMapSchema('Bundler prefixes and the directories that they stand for: {"@/": "src"}'),
  attributes: createListSchema('Further HTML attributes that hold a URL: ["data-full"]'),
  absolute: createListSchema(
    'Globs of files that are read away from the site, such as email. Their links need a host.',
  ),
  exclude: createListSchema('Globs of files not to check. They are still targets.'),
  ignore: createListSchema('Globs of links not to check, matched against the link and its resolved URL.'),
  rules: {
    type: 'object',
    properties: Object.fromEntries(CODES.map((code) => [code, createLevelSchema(code)])),
    additionalProperties: false,
    description: 'The level of each problem: error, warning, info, hint or off.',
  },
};

export const EDITOR_SETTINGS: Record<keyof EditorSettings, Schema> = {
  updateLinksOnMove: {
    type: 'string',
    enum: ['always', 'prompt', 'never'],
    default: 'always',
    description: 'Whether links follow a file or directory that is moved or renamed in the editor.',
  },
  inlayHints: { type: 'boolean', default: false, description: 'Show the resolved URL after each relative link.' },
};

export const SETTINGS_FILE_SCHEMA: Schema = {
  type: 'object',
  properties: { $schema: TEXT, ...SITE_SETTINGS },
  additionalProperties: false,
};
