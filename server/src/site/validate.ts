import type { Schema } from '../../../shared/settings.ts';
import { findSimilarName } from '../text/similar-names.ts';
import { isRecord } from '../fs/project-files.ts';

export interface Violation {
  keys: string[];
  message: string;
}

const TYPE_NAMES = { string: 'a string', boolean: 'true or false', array: 'a list', object: 'an object' };

/** Validates `value` against the subset of JSON Schema that the settings use. */
export function validateSchema(value: unknown, schema: Schema, keys: string[] = []): Violation[] {
  const createViolation = (expected: string) => [
    {
      keys,
      message: `${keys.length > 0 ? `"${keys.join('.')}"` : 'the settings'} must be ${expected}, not ${JSON.stringify(value)}`,
    },
  ];
  const plainType = value === null ? 'null' : typeof value;
  const type = Array.isArray(value) ? 'array' : plainType;
  if (schema.enum && !schema.enum.includes(value as string)) return createViolation(`one of ${schema.enum.join(', ')}`);
  if (type !== schema.type) return createViolation(TYPE_NAMES[schema.type]);
  if (typeof value === 'string' && schema.pattern) {
    return new RegExp(schema.pattern).test(value) && URL.canParse(value)
      ? []
      : createViolation(schema.patternErrorMessage!);
  }
  if (!isRecord(value)) return [];
  const { properties = {}, items, additionalProperties } = schema;
  return Object.entries(value).flatMap(([key, item]) => {
    const itemSchema = items ?? (Object.hasOwn(properties, key) ? properties[key] : additionalProperties);
    if (itemSchema) return validateSchema(item, itemSchema, [...keys, key]);
    const similarKey = findSimilarName(key, Object.keys(properties));
    const message = `"${[...keys, key].join('.')}" is not a known key${similarKey ? `; did you mean "${similarKey}"?` : ''}`;
    return [{ keys: [...keys, key], message }];
  });
}
