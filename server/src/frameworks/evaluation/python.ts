// Evaluates the literal settings of a Python module from its syntax tree. No code of the workspace is executed.
import { loadPythonParser } from '../../libraries.ts';
import {
  concatenateStrings,
  getOpaqueMember,
  Interpreter,
  spreadElements,
  spreadProperties,
  type ImportResolver,
  type Scope,
  type SourceFile,
} from './interpreter.ts';
import { callPythonMethod, getAncestorPath, getPathAttribute, joinPaths, PYTHON_BUILTINS } from './python-builtins.ts';
import {
  Closure,
  createObject,
  getSetting,
  HAS_UNKNOWN_KEYS,
  isPlainObject,
  isUnknown,
  Reference,
  UNKNOWN,
  type Call,
  type PlainObject,
} from './values.ts';

export interface PythonModule {
  /** The module's global variables. */
  variables: unknown;
  /** Every call of a function from a package, decorators included, also inside functions and imported files. */
  calls: Call[];
  /** The value of `rootVariable` was assumed, so a path is reliable only if it exists. */
  assumesRoot?: boolean;
}

export interface PythonOptions {
  /** The absolute path of the directory in which the tool runs. */
  workingDirectory: string;
  /** Receives a module's dotted name, with the leading dots of a relative import. */
  resolveImport: ImportResolver;
  /** A variable that is taken to be `workingDirectory` if its value is unknown. */
  rootVariable?: string | undefined;
}

/** A node of the syntax tree. */
interface Node {
  type: string;
  text: string;
  start: number;
  end: number;
  children: Node[];
}

function parsePython(source: string): Node {
  const stack: Node[] = [{ type: '', text: '', start: 0, end: 0, children: [] }];
  loadPythonParser()
    .parser.parse(`${source}\n`)
    .iterate({
      enter({ name, from, to }) {
        if (name === 'Comment') return false;
        const node = { type: name, text: source.slice(from, to), start: from, end: to, children: [] };
        stack.at(-1)!.children.push(node);
        stack.push(node);
        return true;
      },
      leave: () => void stack.pop(),
    });
  return stack[0]!.children[0]!;
}

/** Splits `nodes` at each node of type `separator`. Empty groups are dropped. */
function splitNodes(nodes: Node[], separator: string): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) groups.push([]);
    else groups.at(-1)!.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

/** Returns the comma-separated items between a node's brackets. */
const getItems = ({ children }: Node): Node[][] => splitNodes(children.slice(1, -1), ',');
const joinText = (nodes: Node[]): string => nodes.map(({ text }) => text).join('');

function getPythonTruth(value: unknown): boolean | undefined {
  if (isUnknown(value) || (Array.isArray(value) && value.length > 0 && value.every(isUnknown))) return undefined;
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function evaluateBinary(operator: string, left: unknown, right: unknown): unknown {
  if (operator === '+' && (Array.isArray(left) || Array.isArray(right))) {
    const elements: unknown[] = [];
    for (const source of [left, right]) spreadElements(elements, source);
    return elements;
  }
  if (typeof left !== 'string' || isUnknown(right)) return UNKNOWN;
  if (operator === '/') return joinPaths([left, right]);
  if (operator === '+') return concatenateStrings([left, right]);
  if (operator === '==' || operator === '!=') return (left === right) === (operator === '==');
  // django-environ writes a parent directory as `path - 1`.
  if (operator === '-' && typeof right === 'number') return getAncestorPath(left, right);
  if (operator !== '%') return UNKNOWN;
  const values = [right].flat();
  return concatenateStrings(
    left.split('%s').flatMap((part, index) => (index > 0 ? [values[index - 1], part] : [part])),
  );
}

class PythonEvaluator extends Interpreter {
  assumesRoot = false;
  readonly #options: PythonOptions;
  readonly #modules = new Map<string, PlainObject>();

  constructor(options: PythonOptions) {
    super();
    this.#options = options;
  }

  runModule({ path, text }: SourceFile): PlainObject {
    const globals = this.createScope(undefined, path);
    globals.variables['__file__'] = path;
    const scope = this.createScope(globals);
    this.#modules.set(path, scope.variables);
    this.#runStatements(parsePython(text), scope);
    return scope.variables;
  }

  /** Returns `undefined` for a module outside the workspace. */
  #importModule(name: string, scope: Scope): PlainObject | undefined {
    const source = this.#options.resolveImport(name, scope.filePath);
    return source && (this.#modules.get(source.path) ?? this.runModule(source));
  }

  #runImport({ children }: Node, scope: Scope, isOptional: boolean): void {
    const keywordIndex = children.findIndex(({ type }) => type === 'import');
    const moduleName = joinText(children.slice(1, keywordIndex));
    const variables = moduleName ? this.#importModule(moduleName, scope) : undefined;
    const names = children.slice(keywordIndex + 1).filter(({ type }) => type !== '(' && type !== ')');
    for (const item of splitNodes(names, ',')) {
      const [name = '', alias] = splitNodes(item, 'as').map(joinText);
      if (name === '*') {
        if (!variables && !isOptional) scope.variables[HAS_UNKNOWN_KEYS] = true;
        for (const [key, value] of Object.entries(variables ?? {})) this.assignVariable(scope, key, value);
        if (variables?.[HAS_UNKNOWN_KEYS]) scope.variables[HAS_UNKNOWN_KEYS] = true;
      } else if (moduleName) {
        const reference = new Reference(name, `${moduleName}.${name}`, moduleName);
        scope.variables[alias ?? name] = variables && name in variables ? variables[name] : reference;
      } else if (alias) scope.variables[alias] = new Reference(alias, name, name);
    }
  }

  /** Returns whether each path through `body` ends in a `return`. Inside a `try`, an import `isOptional`. */
  #runStatements(body: Node, scope: Scope, isOptional = false): boolean {
    return body.children.some((statement) => this.#runStatement(statement, scope, isOptional));
  }

  #runStatement(node: Node, scope: Scope, isOptional: boolean): boolean {
    this.countStep();
    const { children } = node;
    const bodies = children.filter(({ type }) => type === 'Body');
    switch (node.type) {
      case 'ImportStatement':
        this.#runImport(node, scope, isOptional);
        return false;
      case 'AssignStatement': {
        const parts = splitNodes(children, 'AssignOp');
        const value = this.#evaluateList(parts.pop()!, scope);
        for (const target of parts) this.#bindTargets(target, value, scope);
        return false;
      }
      case 'UpdateStatement': {
        const [target, operator, ...rest] = children as [Node, Node, ...Node[]];
        const [left, right] = [this.#evaluate(target, scope), this.#evaluateList(rest, scope)];
        this.#bindTargets([target], evaluateBinary(operator.text.slice(0, -1), left, right), scope);
        return false;
      }
      case 'ReturnStatement':
        this.recordReturnValue(children.length > 1 ? this.#evaluateList(children.slice(1), scope) : null);
        return true;
      case 'IfStatement':
        return this.#runConditional(children, scope);
      case 'ForStatement': {
        const inIndex = children.findIndex(({ type }) => type === 'in');
        this.runLoop(this.#evaluate(children[inIndex + 1], scope), (element) => {
          this.#bindTargets(children.slice(1, inIndex), element, scope);
          if (bodies[0]) this.#runStatements(bodies[0], scope);
        });
        return false;
      }
      case 'TryStatement':
      case 'WithStatement': {
        const returns = bodies[0] !== undefined && this.#runStatements(bodies[0], scope, node.type === 'TryStatement');
        for (const body of bodies.slice(1)) this.runBranch(() => this.#runStatements(body, scope));
        return returns;
      }
      case 'FunctionDefinition':
      case 'ClassDefinition': {
        const name = children.find(({ type }) => type === 'VariableName')?.text ?? '';
        const isFunction = node.type === 'FunctionDefinition';
        const classScope = this.createScope(scope);
        if (!isFunction && bodies[0]) this.#runStatements(bodies[0], classScope);
        scope.variables[name] = isFunction ? this.#createFunction(node, scope) : new Reference(name);
        return false;
      }
      case 'DecoratedStatement':
      case 'StatementGroup':
        return this.#runStatements(node, scope, isOptional);
      case 'Decorator': {
        const argumentList = children.find(({ type }) => type === 'ArgList');
        const [first = '', ...members] = joinText(children.slice(1, -1)).split('.');
        const callee = members.reduce(getOpaqueMember, this.#getVariable(first, scope));
        if (argumentList) this.callValue(callee, ...this.#evaluateArguments(argumentList, scope), scope);
        return false;
      }
      case 'ExpressionStatement':
        this.#evaluateList(children, scope);
        return false;
      default:
        this.runBranch(() => children.forEach((child) => this.#runStatement(child, scope, isOptional)));
        return false;
    }
  }

  /** `clauses` starts at an `if`, an `elif` or an `else`. */
  #runConditional([keyword, test, body, ...clauses]: Node[], scope: Scope): boolean {
    if (keyword?.type === 'else' && test) return this.#runStatements(test, scope);
    if (!body) return false;
    const truth = getPythonTruth(this.#evaluate(test, scope));
    const runBody = () => this.#runStatements(body, scope);
    return this.chooseValue(truth, runBody, () => this.#runConditional(clauses, scope)) === true;
  }

  #bindTargets(nodes: Node[], value: unknown, scope: Scope): void {
    const targets = splitNodes(nodes, ',');
    for (const [index, [target]] of targets.entries()) {
      const element = Array.isArray(value) ? value[index] : UNKNOWN;
      const part = targets.length === 1 ? value : element;
      if (target!.type === 'VariableName') this.assignVariable(scope, target!.text, part);
      if (target!.type !== 'MemberExpression') continue;
      const [receiver, key] = [this.#evaluate(target!.children[0], scope), this.#getKey(target!, scope)];
      this.assignProperty(receiver, key, part);
      // `app.static_folder = …` is recorded as the call `setattr(app, 'static_folder', …)`.
      if (isUnknown(receiver)) this.callValue(new Reference('setattr'), [receiver, key, part], createObject(), scope);
    }
  }

  #createFunction({ children }: Node, outerScope: Scope): Closure {
    const parameterNodes = children.find(({ type }) => type === 'ParamList')?.children ?? [];
    const parameters = splitNodes(
      parameterNodes.filter(({ type }) => type !== '(' && type !== ')'),
      ',',
    );
    const body = children.at(-1)!;
    return this.createClosure((args, keywords) => {
      const scope = this.createScope(outerScope);
      for (const [index, parameter] of parameters.entries()) {
        const name = parameter.find(({ type }) => type === 'VariableName')?.text ?? '';
        const defaultValue = splitNodes(parameter, 'AssignOp')[1]?.[0];
        if (!args || parameter[0]!.type === '**') scope.variables[name] = new Reference(name);
        else if (parameter[0]!.type === '*') scope.variables[name] = args.slice(index);
        else scope.variables[name] = args[index] ?? keywords[name] ?? this.#evaluate(defaultValue, outerScope);
      }
      if (body.type === 'Body') return this.#runStatements(body, scope);
      this.recordReturnValue(this.#evaluate(body, scope));
      return true;
    });
  }

  #getVariable(name: string, scope: Scope): unknown {
    const declaringScope = scope.findDeclaration(name);
    const value = declaringScope ? declaringScope.variables[name] : new Reference(name);
    if (!isUnknown(value) || name !== this.#options.rootVariable) return value;
    this.assumesRoot = true;
    return this.#options.workingDirectory;
  }

  #getKey({ children }: Node, scope: Scope): unknown {
    const last = children.at(-1)!;
    if (last.type === 'PropertyName') return last.text;
    return last.children.length === 3 ? this.#evaluate(last.children[1], scope) : UNKNOWN;
  }

  #getMember(receiver: unknown, key: unknown): unknown {
    if (Array.isArray(receiver)) return (typeof key === 'number' ? receiver[key] : undefined) ?? UNKNOWN;
    if (typeof key !== 'string') return UNKNOWN;
    if (typeof receiver === 'string') return getPathAttribute(receiver, key);
    if (receiver instanceof Reference && receiver.qualifiedName === 'os' && key === 'pardir') return '..';
    return isPlainObject(receiver) ? (getSetting(receiver, key) ?? UNKNOWN) : getOpaqueMember(receiver, key);
  }

  #evaluateArguments(argumentList: Node, scope: Scope): [args: unknown[], keywords: PlainObject] {
    const [args, keywords]: [unknown[], PlainObject] = [[], createObject()];
    for (const [first, second, third] of getItems(argumentList)) {
      if (first!.type === '*') spreadElements(args, this.#evaluate(second, scope));
      else if (first!.type === '**') spreadProperties(keywords, this.#evaluate(second, scope));
      else if (second?.type === 'AssignOp') keywords[first!.text] = this.#evaluate(third, scope);
      else args.push(second ? UNKNOWN : this.#evaluate(first, scope));
    }
    return [args, keywords];
  }

  #evaluateCall({ children: [calleeNode, argumentList] }: Node, scope: Scope): unknown {
    if (!argumentList) return UNKNOWN;
    const isMethod = calleeNode!.type === 'MemberExpression';
    const receiver = this.#evaluate(isMethod ? calleeNode!.children[0] : calleeNode, scope);
    const [args, keywords] = this.#evaluateArguments(argumentList, scope);
    const key = isMethod ? this.#getKey(calleeNode!, scope) : undefined;
    if (isMethod && !isUnknown(receiver)) return callPythonMethod(receiver, String(key), args, keywords);
    // A path of django-environ is called to join it.
    if (typeof receiver === 'string') return joinPaths([receiver, ...args]);
    const callee = isMethod ? this.#getMember(receiver, key) : receiver;
    const builtin = callee instanceof Reference ? PYTHON_BUILTINS.get(callee.qualifiedName) : undefined;
    return builtin ? builtin(args, this.#options.workingDirectory) : this.callValue(callee, args, keywords, scope);
  }

  /** Evaluates one expression, or several that commas make a tuple. */
  #evaluateList(nodes: Node[], scope: Scope): unknown {
    return nodes.length === 1 ? this.#evaluate(nodes[0], scope) : this.#evaluateItems(splitNodes(nodes, ','), scope);
  }

  #evaluateItems(items: Node[][], scope: Scope): unknown[] {
    const elements: unknown[] = [];
    for (const [first, second] of items) {
      if (first!.type === '*') spreadElements(elements, this.#evaluate(second, scope));
      else elements.push(second ? UNKNOWN : this.#evaluate(first, scope));
    }
    return elements;
  }

  #evaluateDictionary(node: Node, scope: Scope): PlainObject {
    const dictionary = createObject();
    for (const [first, second, third] of getItems(node)) {
      const key = first!.type === '**' ? undefined : this.#evaluate(first, scope);
      if (typeof key === 'string') dictionary[key] = this.#evaluate(third, scope);
      else spreadProperties(dictionary, key === undefined ? this.#evaluate(second, scope) : UNKNOWN);
    }
    return dictionary;
  }

  #evaluateString({ type, text, start, children }: Node, scope: Scope): unknown {
    const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|')/.exec(text) ?? [];
    const decode = (part: string) => {
      const unescaped = /r/i.test(prefix) ? part : part.replace(/\\(['"\\])/g, '$1');
      return type === 'FormatString' ? unescaped.replace(/([{}])\1/g, '$1') : unescaped;
    };
    const parts: unknown[] = [];
    let offset = opening.length;
    for (const replacement of children.filter((child) => child.type === 'FormatReplacement')) {
      const value = replacement.children.length === 3 ? this.#evaluate(replacement.children[1], scope) : UNKNOWN;
      parts.push(decode(text.slice(offset, replacement.start - start)), value);
      offset = replacement.end - start;
    }
    return concatenateStrings([...parts, decode(text.slice(offset, -quote.length))]);
  }

  #evaluate(node: Node | undefined, scope: Scope): unknown {
    this.countStep();
    if (!node) return UNKNOWN;
    const { children, text } = node;
    const evaluateChild = (index: number) => this.#evaluate(children[index], scope);
    switch (node.type) {
      case 'String':
      case 'FormatString':
        return this.#evaluateString(node, scope);
      case 'ContinuedString':
        return concatenateStrings(children.map((_, index) => evaluateChild(index)));
      case 'Number':
        return Number(text);
      case 'Boolean':
        return text === 'True';
      case 'None':
        return null;
      case 'VariableName':
        return this.#getVariable(text, scope);
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return evaluateChild(1);
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'SetExpression':
        return this.#evaluateItems(getItems(node), scope);
      case 'DictionaryExpression':
        return this.#evaluateDictionary(node, scope);
      case 'MemberExpression':
        return this.#getMember(evaluateChild(0), this.#getKey(node, scope));
      case 'CallExpression':
        return this.#evaluateCall(node, scope);
      case 'LambdaExpression':
        return this.#createFunction(node, scope);
      case 'ConditionalExpression':
        return this.chooseValue(
          getPythonTruth(evaluateChild(2)),
          () => evaluateChild(0),
          () => evaluateChild(4),
        );
      case 'UnaryExpression': {
        const truth = getPythonTruth(evaluateChild(1));
        return children[0]!.type === 'not' && truth !== undefined ? !truth : UNKNOWN;
      }
      case 'BinaryExpression': {
        const [left, operator] = [evaluateChild(0), children[1]?.text ?? ''];
        if (operator !== 'and' && operator !== 'or') return evaluateBinary(operator, left, evaluateChild(2));
        const truth = getPythonTruth(left);
        if (truth === undefined) return UNKNOWN;
        return truth === (operator === 'and') ? evaluateChild(2) : left;
      }
      default:
        return UNKNOWN;
    }
  }
}

export function evaluatePython(source: SourceFile, options: PythonOptions): PythonModule {
  const evaluator = new PythonEvaluator(options);
  try {
    const variables = evaluator.runModule(source);
    evaluator.runUncalledClosures();
    return { variables, calls: evaluator.calls, assumesRoot: evaluator.assumesRoot };
  } catch (error) {
    if (error instanceof RangeError) return { variables: UNKNOWN, calls: evaluator.calls };
    throw error;
  }
}
