// The settings of shared/settings.ts, in the two shapes that VS Code reads.
import { DEFAULT_EXTERNAL_OPTIONS, type ExternalOptions } from '../shared/external-links.ts';
import {
  EDITOR_SETTINGS,
  SETTINGS_FILE,
  SETTINGS_FILE_SCHEMA,
  SITE_SETTINGS,
  type Schema,
} from '../shared/settings.ts';

export const settingsFileSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: SETTINGS_FILE,
  allowComments: true,
  allowTrailingCommas: true,
  ...SETTINGS_FILE_SCHEMA,
};

/** VS Code gives every setting a value, `false` for a boolean. An unset one must leave room for inference. */
function addUnsetDefault(schema: Schema): object {
  const choices = schema.type === 'boolean' ? [true, false] : schema.enum;
  if (choices) {
    return {
      ...schema,
      type: [schema.type, 'null'],
      enum: [null, ...choices],
      enumItemLabels: ['inferred', ...choices.map(String)],
      default: null,
    };
  }
  if (schema.type !== 'string') return { ...schema, default: schema.type === 'array' ? [] : {} };
  return { ...schema, ...(schema.pattern && { pattern: `^$|${schema.pattern}` }), default: '' };
}

function createSection(title: string, settings: Record<string, Schema>, adapt: (schema: Schema) => object): object {
  const properties = Object.entries(settings).map(([key, schema], order) => [
    `hreflens.${key}`,
    { ...adapt(schema), scope: 'resource', order },
  ]);
  return { title, properties: Object.fromEntries(properties) };
}

const EXTERNAL_SETTINGS: Record<keyof ExternalOptions | 'enabled', object> = {
  enabled: { type: 'boolean', description: "Request a file's external links whenever it is opened or saved." },
  timeout: { type: 'number', exclusiveMinimum: 0, description: 'The time limit of one request, in seconds.' },
  cacheLifetime: {
    type: 'number',
    minimum: 0,
    description: 'How long a success is reused, in hours. 0 turns the cache off.',
  },
  hostConcurrency: {
    type: 'integer',
    minimum: 1,
    description: 'The maximum number of simultaneous requests to one host.',
  },
  userAgent: { type: 'string', description: 'The User-Agent header. If empty, it names hreflens and its version.' },
  headers: {
    type: 'array',
    items: { type: 'string' },
    ignoreSync: true,
    description: 'Request headers, each as HOST=Name: value.',
  },
  allowPrivate: { type: 'boolean', description: 'Permit requests to loopback and private addresses.' },
};

/** VS Code reads a setting with the scope `application` only from the user's own settings. */
function createExternalSection(): object {
  const defaults: Record<string, unknown> = { enabled: false, ...DEFAULT_EXTERNAL_OPTIONS };
  const properties = Object.entries(EXTERNAL_SETTINGS).map(([key, schema], order) => [
    `hreflens.external.${key}`,
    { ...schema, default: defaults[key], scope: 'application', order },
  ]);
  return { title: 'External Links', properties: Object.fromEntries(properties) };
}

/** The manifest's `contributes.configuration`. */
export const configuration = [
  createSection('Site', SITE_SETTINGS, addUnsetDefault),
  createSection('Editor', EDITOR_SETTINGS, (schema) => schema),
  createExternalSection(),
];
