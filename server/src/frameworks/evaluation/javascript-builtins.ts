// The functions of Node.js and of the language that configuration files commonly call.
import { posix } from 'node:path';
import { limitLength, spreadElements, spreadProperties } from './interpreter.ts';
import {
  Closure,
  createObject,
  getFilePath,
  getSetting,
  HAS_UNKNOWN_KEYS,
  isPlainObject,
  isUnknown,
  UNKNOWN,
  type PlainObject,
} from './values.ts';

const MAX_MERGE_DEPTH = 8;

type Builtin = (args: unknown[], workingDirectory: string) => unknown;

/** Wraps a function that needs each argument to be a known string. */
const requireStrings =
  (compute: (strings: string[], workingDirectory: string) => unknown): Builtin =>
  (args, workingDirectory) =>
    args.length > 0 && args.every((arg) => typeof arg === 'string') ? compute(args, workingDirectory) : UNKNOWN;

function parseUrl([input, base]: unknown[]): unknown {
  const isValidBase = base === undefined || typeof base === 'string' || base instanceof URL;
  return (typeof input === 'string' && isValidBase && URL.parse(input, base?.toString())) || UNKNOWN;
}

function convertUrlToPath([input]: unknown[]): unknown {
  const url = typeof input === 'string' ? URL.parse(input) : input;
  return url instanceof URL ? getFilePath(url) : UNKNOWN;
}

/** Merges as Vite's `mergeConfig` and webpack-merge do: objects by key, and arrays by concatenation. */
export function mergeValues(base: unknown, override: unknown, depth = 0): unknown {
  if (override === undefined) return base;
  if (Array.isArray(base) && Array.isArray(override)) return limitLength([...base, ...override]);
  if (!isPlainObject(base) && !isPlainObject(override)) return override;
  if (depth > MAX_MERGE_DEPTH) return UNKNOWN;
  const merged = createObject();
  for (const source of [base, override]) spreadProperties(merged, source);
  if (!isPlainObject(override)) return isUnknown(override) ? merged : override;
  for (const [key, value] of Object.entries(override)) {
    merged[key] = mergeValues(getSetting(base, key), value, depth + 1);
  }
  return merged;
}

const mergeConfigs: Builtin = (args) =>
  args.flat().reduce((base, override) => mergeValues(base, override), createObject());

function assignProperties([target, ...sources]: unknown[]): unknown {
  if (!isPlainObject(target)) return UNKNOWN;
  for (const source of sources) spreadProperties(target, source);
  return target;
}

const listObject =
  (list: (object: PlainObject) => unknown[]): Builtin =>
  ([object]) =>
    isPlainObject(object) ? [...list(object), ...(object[HAS_UNKNOWN_KEYS] ? [UNKNOWN] : [])] : UNKNOWN;

const returnFirst: Builtin = ([value]) => value;

/** By qualified name. */
const BUILTINS = new Map<string, Builtin>([
  ['path.join', requireStrings((parts) => limitLength(posix.join(...parts)))],
  ['path.resolve', (args, cwd) => requireStrings((parts) => limitLength(posix.resolve(...parts)))([cwd, ...args], cwd)],
  ['path.dirname', requireStrings(([path]) => posix.dirname(path!))],
  ['path.basename', requireStrings(([path, suffix]) => posix.basename(path!, suffix))],
  ['path.normalize', requireStrings(([path]) => posix.normalize(path!))],
  ['fs.realpathSync', returnFirst],
  ['process.cwd', (_, workingDirectory) => workingDirectory],
  ['URL', parseUrl],
  ['url.URL', parseUrl],
  ['url.fileURLToPath', convertUrlToPath],
  ['fileURLToPath', convertUrlToPath],
  ['Object.assign', assignProperties],
  ['Object.freeze', returnFirst],
  ['Object.keys', listObject(Object.keys)],
  ['Object.values', listObject(Object.values)],
  ['Object.entries', listObject(Object.entries)],
  ['Promise.resolve', returnFirst],
  ['vite.normalizePath', returnFirst],
  ['vite.mergeConfig', mergeConfigs],
  ['webpack-merge', mergeConfigs],
  ['webpack-merge.merge', mergeConfigs],
]);

/** `defineConfig`, `defineNuxtConfig` and their like only give their argument a type. */
const TYPING_HELPER = /(?:^|\.)define\w*Config\w*$/;

export function findBuiltin(qualifiedName: string): Builtin | undefined {
  const name = qualifiedName.replace(/^(?:pathe|path[./]posix)\.|^(?=(?:resolve|join)$)/, 'path.');
  return BUILTINS.get(name) ?? (TYPING_HELPER.test(name) ? returnFirst : undefined);
}

function callArrayMethod(array: unknown[], method: string, args: unknown[]): unknown {
  const [first] = args;
  const mapElements = () =>
    array.map((element, index) => (first instanceof Closure ? first.invoke([element, index]) : UNKNOWN));
  const flattenElements = (elements: unknown[]) => {
    const flattened: unknown[] = [];
    for (const element of elements) spreadElements(flattened, Array.isArray(element) ? element : [element]);
    return flattened;
  };
  switch (method) {
    case 'push':
    case 'unshift':
      spreadElements(array, args);
      return UNKNOWN;
    case 'concat':
      return flattenElements([array, ...args]);
    case 'flat':
      return flattenElements(array);
    case 'map':
    case 'forEach':
      return mapElements();
    case 'flatMap':
      return flattenElements(mapElements());
    case 'filter': {
      const tests = mapElements();
      return array.filter((element, index) => element && tests[index]);
    }
    case 'join':
      return requireStrings(([separator, ...parts]) => limitLength(parts.join(separator)))(
        [first ?? ',', ...array],
        '',
      );
    default:
      return UNKNOWN;
  }
}

function callStringMethod(text: string, method: string, args: unknown[]): unknown {
  const [first, second] = args;
  if (method === 'toString') return text;
  if (method === 'trim' || method === 'toLowerCase') return text[method]();
  if (method === 'slice' && args.every((arg) => typeof arg === 'number')) return text.slice(...args);
  if (typeof first !== 'string') return UNKNOWN;
  if (method === 'startsWith' || method === 'endsWith' || method === 'includes' || method === 'split') {
    return text[method](first);
  }
  return method === 'replace' && typeof second === 'string' ? limitLength(text.replace(first, () => second)) : UNKNOWN;
}

/** Calls a method of an array, a string or a URL. */
export function callMethod(receiver: unknown[] | string | URL, method: string, args: unknown[]): unknown {
  if (receiver instanceof URL) return method === 'toString' ? receiver.href : UNKNOWN;
  return Array.isArray(receiver) ? callArrayMethod(receiver, method, args) : callStringMethod(receiver, method, args);
}
