// Reads the settings that an editor sends.
import { EDITOR_SETTINGS, type EditorSettings } from '../../../../shared/settings.ts';
import { getEntries, isRecord } from '../../fs/project-files.ts';
import { validateSchema } from '../../site/validate.ts';

export const SETTINGS_ORIGIN = "the editor's settings";

/** VS Code gives every setting a value, so an empty value means unset. */
const isSet = (value: unknown) =>
  value !== null && value !== '' && !(isRecord(value) && Object.keys(value).length === 0);

/** Returns the properties of `settings` that are set and that `schemas` has a key for. */
export function pickSettings(settings: unknown, schemas: object): Record<string, unknown> {
  return Object.fromEntries(getEntries(settings).filter(([key, value]) => Object.hasOwn(schemas, key) && isSet(value)));
}

/** An invalid value is left out, and reported in `errors`. */
export function readEditorSettings(unvalidated: unknown): { settings: EditorSettings; errors: string[] } {
  const settings = pickSettings(unvalidated, EDITOR_SETTINGS);
  const violations = validateSchema(settings, { type: 'object', properties: EDITOR_SETTINGS });
  for (const { keys } of violations) delete settings[keys[0]!];
  return { settings, errors: violations.map(({ message }) => `in ${SETTINGS_ORIGIN}, ${message}`) };
}
