// The state that the JavaScript and Python evaluators share: scopes, branches, calls and limits.
import {
  Call,
  Closure,
  createObject,
  getSetting,
  HAS_UNKNOWN_KEYS,
  isPlainObject,
  isUnknown,
  Reference,
  UNKNOWN,
  type PlainObject,
  type Unknown,
} from './values.ts';

const MAX_STEP_COUNT = 200_000;
const MAX_CALL_DEPTH = 16;
const MAX_JOIN_DEPTH = 8;
/** The longest string or array that an operation may produce. */
const MAX_VALUE_LENGTH = 8192;

export interface SourceFile {
  /** Absolute, with `/` as the separator. */
  path: string;
  text: string;
}

/** Returns the workspace file that an import of `specifier` in `importerPath` names; `undefined` for a package. */
export type ImportResolver = (specifier: string, importerPath: string) => SourceFile | undefined;

export class Scope {
  readonly variables = createObject();
  readonly parent: Scope | undefined;
  readonly filePath: string;
  /** The number of undecided conditions around the scope when it was entered. */
  readonly branchDepth: number;

  constructor(parent: Scope | undefined, filePath: string, branchDepth: number) {
    this.parent = parent;
    this.filePath = filePath;
    this.branchDepth = branchDepth;
  }

  /** Returns the innermost scope that declares `name`. */
  findDeclaration(name: string): Scope | undefined {
    return name in this.variables ? this : this.parent?.findDeclaration(name);
  }
}

/** Returns `undefined` if the truth of `value` is unknown. */
export const getTruth = (value: unknown): boolean | undefined => (isUnknown(value) ? undefined : Boolean(value));

export const limitLength = <Value extends string | unknown[]>(value: Value): Value | Unknown =>
  value.length > MAX_VALUE_LENGTH ? UNKNOWN : value;

export function concatenateStrings(parts: unknown[]): unknown {
  const isKnown = parts.every((part) => typeof part === 'string' || typeof part === 'number');
  return isKnown ? limitLength(parts.join('')) : UNKNOWN;
}

/** Appends the elements of `source` to `target`. An unknown `source` adds one unknown element. */
export function spreadElements(target: unknown[], source: unknown): void {
  if (Array.isArray(source) && target.length + source.length <= MAX_VALUE_LENGTH) target.push(...source);
  else if (source) target.push(isUnknown(source) ? source : UNKNOWN);
}

/** Copies the properties of `source` to `target`. An unknown `source` may replace each of them. */
export function spreadProperties(target: PlainObject, source: unknown): void {
  if (isUnknown(source) || (isPlainObject(source) && source[HAS_UNKNOWN_KEYS])) {
    for (const [key, value] of Object.entries(target)) target[key] = joinValues(value, UNKNOWN);
    target[HAS_UNKNOWN_KEYS] = true;
  }
  if (isPlainObject(source)) Object.assign(target, source);
}

/**
 * Returns what is known of a value that is either `left` or `right`. Objects are joined by key, and the join of two
 * arrays holds the elements of both, because a list of plugins or directories is read as what it may contain.
 */
export function joinValues(left: unknown, right: unknown, depth = 0): unknown {
  if (left === right) return left;
  if (depth > MAX_JOIN_DEPTH) return UNKNOWN;
  if (!left && right) return joinValues(right, left, depth);
  if (left instanceof Call && (!right || left.args.includes(right))) return left;
  if (right instanceof Call && right.args.includes(left)) return right;
  if (Array.isArray(left) || Array.isArray(right)) {
    const elements: unknown[] = [];
    for (const source of [left, right]) spreadElements(elements, source);
    return [...new Set(elements)];
  }
  if (!isPlainObject(left) || (right && !isPlainObject(right))) return UNKNOWN;
  const other = (right || {}) as PlainObject;
  const joined = createObject();
  for (const key of new Set([...Object.keys(left), ...Object.keys(other)])) {
    joined[key] = joinValues(getSetting(left, key), getSetting(other, key), depth + 1);
  }
  if (left[HAS_UNKNOWN_KEYS] || other[HAS_UNKNOWN_KEYS]) joined[HAS_UNKNOWN_KEYS] = true;
  return joined;
}

/** Returns a member of a value that is unknown, so that a call of it is recorded under its name. */
export function getOpaqueMember(receiver: unknown, key: string): Reference {
  if (receiver instanceof Reference) {
    const { sourceName, qualifiedName, module } = receiver;
    return new Reference(`${sourceName}.${key}`, `${qualifiedName}.${key}`, module);
  }
  if (!(receiver instanceof Call)) return new Reference(`?.${key}`, `?.${key}`);
  return new Reference(`${receiver.name}().${key}`, `${receiver.name}().${key}`, receiver.module);
}

export class Interpreter {
  /** Every call of a function whose code is not available, in the order of evaluation. */
  readonly calls: Call[] = [];
  #stepCount = 0;
  #branchDepth = 0;
  #callDepth = 0;
  #returnValues: unknown[] = [];
  readonly #closures: Closure[] = [];
  readonly #invokedClosures = new Set<Closure>();

  /** Throws a `RangeError` past `MAX_STEP_COUNT`, as the engine does for code that is nested too deeply. */
  countStep(stepCount = 1): void {
    this.#stepCount += stepCount;
    if (this.#stepCount > MAX_STEP_COUNT) throw new RangeError(`evaluation exceeded ${MAX_STEP_COUNT} steps`);
  }

  createScope(parent: Scope | undefined, filePath = parent!.filePath): Scope {
    return new Scope(parent, filePath, this.#branchDepth);
  }

  /** Runs code that may or may not be reached: its assignments are joined with the earlier values. */
  runBranch<Result>(run: () => Result): Result {
    this.#branchDepth++;
    const result = run();
    this.#branchDepth--;
    return result;
  }

  /** Returns the value of `whenTrue` or `whenFalse`, or their join if `truth` is unknown. */
  chooseValue(truth: boolean | undefined, whenTrue: () => unknown, whenFalse: () => unknown): unknown {
    if (truth !== undefined) return truth ? whenTrue() : whenFalse();
    return joinValues(this.runBranch(whenTrue), this.runBranch(whenFalse));
  }

  /** Runs a loop's body for each element of `iterable`, or once as a branch if that is no array. */
  runLoop(iterable: unknown, runBody: (element: unknown) => void): void {
    if (!Array.isArray(iterable)) return this.runBranch(() => runBody(UNKNOWN));
    for (const element of iterable.slice()) runBody(element);
  }

  assignVariable(scope: Scope, name: string, value: unknown): void {
    const isJoined = name in scope.variables && this.#branchDepth > scope.branchDepth;
    scope.variables[name] = isJoined ? joinValues(scope.variables[name], value) : value;
  }

  assignProperty(target: unknown, key: unknown, value: unknown): void {
    if (!isPlainObject(target)) return;
    if (typeof key !== 'string') target[HAS_UNKNOWN_KEYS] = true;
    else target[key] = this.#branchDepth > 0 ? joinValues(getSetting(target, key), value) : value;
  }

  recordReturnValue(value: unknown): void {
    this.#returnValues.push(value);
  }

  /** `runBody` binds the parameters, runs the body, and returns whether each path through it ends in a `return`. */
  createClosure(runBody: (args: unknown[] | undefined, keywords: PlainObject) => boolean): Closure {
    let isRunning = false;
    const closure = new Closure((args, keywords = createObject()) => {
      if (isRunning || this.#callDepth >= MAX_CALL_DEPTH) return UNKNOWN;
      const callerValues = this.#returnValues;
      const returnValues: unknown[] = (this.#returnValues = []);
      this.#invokedClosures.add(closure);
      this.#callDepth++;
      isRunning = true;
      if (!runBody(args, keywords)) returnValues.push(undefined);
      isRunning = false;
      this.#callDepth--;
      this.#returnValues = callerValues;
      const result = returnValues.reduce((left, right) => joinValues(left, right));
      if (!args) closure.returnValue = result;
      return result;
    });
    this.#closures.push(closure);
    return closure;
  }

  /** Calls a closure, or records the call of anything else. */
  callValue(callee: unknown, args: unknown[], keywords: PlainObject, scope: Scope): unknown {
    if (callee instanceof Closure) return callee.invoke(args, keywords);
    const reference =
      callee instanceof Call ? new Reference(callee.callee, callee.qualifiedName, callee.module) : callee;
    if (!(reference instanceof Reference)) return UNKNOWN;
    const call = new Call(reference, args, keywords, scope.filePath);
    this.calls.push(call);
    return call;
  }

  /** Runs each function that no code called, such as a callback, so that its calls and its result are recorded. */
  runUncalledClosures(): void {
    for (const closure of this.#closures) {
      if (!this.#invokedClosures.has(closure)) this.runBranch(() => closure.invoke());
    }
  }
}
