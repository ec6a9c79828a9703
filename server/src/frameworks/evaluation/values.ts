// The results of static evaluation, and accessors that also work on parsed JSON, YAML and TOML.

/** A value that only running the code would determine. Its subclasses record where it comes from. */
class OpaqueValue {}

/** The type of `UNKNOWN`. An enum narrows on `===`, as a unique symbol does, but is not widened in literals. */
declare enum UnknownValue {
  Unknown,
}
export type Unknown = UnknownValue;
export const UNKNOWN = Object.freeze(new OpaqueValue()) as unknown as Unknown;

/** The value of a setting that is a string. */
export type Setting = string | Unknown;

/** Set on an object into which an unknown value was spread: each key that it lacks is `UNKNOWN`. */
export const HAS_UNKNOWN_KEYS = Symbol('HAS_UNKNOWN_KEYS');

export type PlainObject = Record<string, unknown> & { [HAS_UNKNOWN_KEYS]?: true };

/** A parameter, a global, an import from a package, or a member of one of those. */
export class Reference extends OpaqueValue {
  /** The name in the source: `app.use`. */
  readonly sourceName: string;
  /** The name with an import replaced by its module: `path.resolve`, whatever the local name is. */
  readonly qualifiedName: string;
  /** The package that it is imported from. */
  readonly module: string | undefined;

  constructor(sourceName: string, qualifiedName = sourceName, module?: string) {
    super();
    this.sourceName = sourceName;
    this.qualifiedName = qualifiedName;
    this.module = module;
  }
}

/** A call of a function whose code is not available, such as a plugin's. */
export class Call extends OpaqueValue {
  /** The callee's name in the source: `eleventyConfig.addPassthroughCopy`. */
  readonly callee: string;
  readonly qualifiedName: string;
  /** The last part of `callee`. */
  readonly name: string;
  readonly module: string | undefined;
  readonly args: unknown[];
  /** Python's keyword arguments. */
  readonly keywords: PlainObject;
  /** The absolute path of the file that contains the call. */
  readonly filePath: string;

  constructor(callee: Reference, args: unknown[], keywords: PlainObject, filePath: string) {
    super();
    this.callee = callee.sourceName;
    this.qualifiedName = callee.qualifiedName;
    this.name = callee.sourceName.slice(callee.sourceName.lastIndexOf('.') + 1);
    this.module = callee.module;
    this.args = args;
    this.keywords = keywords;
    this.filePath = filePath;
  }
}

/** A function that the evaluated code defines. */
export class Closure extends OpaqueValue {
  /** Without `args`, each parameter is unknown. */
  readonly invoke: (args?: unknown[], keywords?: PlainObject) => unknown;
  /** The result of the first call with unknown parameters. */
  returnValue: unknown = UNKNOWN;

  constructor(invoke: Closure['invoke']) {
    super();
    this.invoke = invoke;
  }
}

export const createObject = (): PlainObject => Object.create(null) as PlainObject;

export const isUnknown = (value: unknown): boolean => value instanceof OpaqueValue;

export function isPlainObject(value: unknown): value is PlainObject {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

/** Returns the value at `keys`: `undefined` if it is not set, and `UNKNOWN` if it may be. It can be a `Call`. */
export function getSetting(data: unknown, ...keys: string[]): unknown {
  let value = data;
  for (const key of keys) {
    if (isUnknown(value)) return UNKNOWN;
    if (!isPlainObject(value)) return undefined;
    if (Object.hasOwn(value, key)) value = value[key];
    else return value[HAS_UNKNOWN_KEYS] ? UNKNOWN : undefined;
  }
  return value;
}

/** Returns the string at `keys`, or `undefined` if the value is empty or of another type. A `file:` URL is a path. */
export function getString(data: unknown, ...keys: string[]): Setting | undefined {
  const value = getSetting(data, ...keys);
  if (isUnknown(value)) return UNKNOWN;
  if (value instanceof URL) return value.protocol === 'file:' ? getFilePath(value) : value.href;
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Returns the elements at `keys`. A single value, `UNKNOWN` included, is a list of one. */
export function getList(data: unknown, ...keys: string[]): unknown[] {
  const value = getSetting(data, ...keys);
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

export const getStrings = (data: unknown, ...keys: string[]): Setting[] =>
  getList(data, ...keys).flatMap((element) => getString(element) ?? []);

/** Returns the known entries of the object at `keys`. */
export function getEntries(data: unknown, ...keys: string[]): [key: string, value: unknown][] {
  const value = getSetting(data, ...keys);
  return isPlainObject(value) ? Object.entries(value) : [];
}

/** Returns what a function returns for unknown arguments. Any other `value` is returned as it is. */
export const getReturnValue = (value: unknown): unknown => (value instanceof Closure ? value.returnValue : value);

export const isKnown = <Value>(value: Value | Unknown | undefined): value is Value =>
  value !== UNKNOWN && value !== undefined;

export const getFilePath = (url: URL): Setting => {
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return UNKNOWN;
  }
};
