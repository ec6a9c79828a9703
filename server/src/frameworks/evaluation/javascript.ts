// Evaluates a JavaScript or TypeScript configuration from its syntax tree. No code of the workspace is executed.
import { posix } from 'node:path';
import type * as Ast from '@babel/types';
import type { ParseFailure } from '../../fs/parse-data.ts';
import { loadBabelParser } from '../../libraries.ts';
import {
  concatenateStrings,
  getOpaqueMember,
  getTruth,
  Interpreter,
  joinValues,
  spreadElements,
  spreadProperties,
  type ImportResolver,
  type Scope,
  type SourceFile,
} from './interpreter.ts';
import { callMethod, findBuiltin } from './javascript-builtins.ts';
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
} from './values.ts';

const MAX_WRAPPER_COUNT = 16;

export interface ScriptModule {
  /** The default export, after calling it if it is a function, and without its `wrappers`. */
  config: unknown;
  /** The calls that the configuration passes through, outermost first: `withMdx(config)`. */
  wrappers: Call[];
  /** The named exports. */
  exports: unknown;
  /** Every call of a function from a package, a parameter or a global, also inside callbacks and imported files. */
  calls: Call[];
  parseFailure?: ParseFailure;
}

export interface ScriptOptions {
  /** The absolute path of the directory in which the tool runs. */
  workingDirectory: string;
  resolveImport: ImportResolver;
  /** Returns `false` for a file that is not worth evaluating, whose exports are then unknown. */
  followsImport?: (source: SourceFile) => boolean;
}

/** The `module` object of a file. ES exports are stored in its `exports` too. */
type ModuleRecord = { exports: unknown; isEsModule?: true };

function parseScript({ path, text }: SourceFile): Ast.Program {
  const isTypeScript = /\.[cm]?tsx?$/.test(path);
  return loadBabelParser().parse(text, {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    attachComment: false,
    errorRecovery: true,
    plugins: [
      'decorators-legacy',
      ...(isTypeScript ? (['typescript'] as const) : []),
      ...(isTypeScript && !path.endsWith('x') ? [] : (['jsx'] as const)),
    ],
  }).program;
}

const isNode = (value: unknown): value is Ast.Node => typeof (value as Ast.Node | null)?.type === 'string';
const getName = (node: Ast.Identifier | Ast.StringLiteral) => (node.type === 'Identifier' ? node.name : node.value);

function getMember(receiver: unknown, key: unknown): unknown {
  if (typeof key !== 'string') return UNKNOWN;
  if (isUnknown(receiver)) {
    return receiver instanceof Reference && key === 'default' ? receiver : getOpaqueMember(receiver, key);
  }
  if (receiver instanceof URL) {
    return key === 'href' || key === 'pathname' || key === 'origin' ? receiver[key] : UNKNOWN;
  }
  if (Array.isArray(receiver)) return /^\d+$/.test(key) && !receiver.some(isUnknown) ? receiver[Number(key)] : UNKNOWN;
  return typeof receiver === 'string' ? UNKNOWN : getSetting(receiver, key);
}

class ScriptEvaluator extends Interpreter {
  readonly #options: ScriptOptions;
  readonly #modules = new Map<string, ModuleRecord>();

  constructor(options: ScriptOptions) {
    super();
    this.#options = options;
  }

  runModule(path: string, program: Ast.Program): ModuleRecord {
    const record: ModuleRecord = { exports: createObject() };
    this.#modules.set(path, record);
    const globals = this.createScope(undefined, path);
    const [dirname, url] = [posix.dirname(path), `file://${path.split('/').map(encodeURIComponent).join('/')}`];
    Object.assign(globals.variables, {
      undefined,
      module: record,
      exports: record.exports,
      __dirname: dirname,
      __filename: path,
      'import.meta': { url, dirname, filename: path, [HAS_UNKNOWN_KEYS]: true },
    });
    const scope = this.createScope(globals);
    this.#runStatements(program.body, scope);
    return record;
  }

  /** Returns the module that `specifier` names, or a `Reference` named `localName` for a package. */
  #importModule(specifier: unknown, localName: string | undefined, scope: Scope): ModuleRecord {
    if (typeof specifier !== 'string') return { exports: UNKNOWN };
    const source = this.#options.resolveImport(specifier, scope.filePath);
    if (!source) {
      const module = specifier.replace(/^node:/, '');
      return { exports: new Reference(localName ?? module, module, module) };
    }
    const known = this.#modules.get(source.path);
    if (known) return known;
    if (this.#options.followsImport?.(source) === false) return { exports: UNKNOWN };
    try {
      if (source.path.endsWith('.json')) return { exports: JSON.parse(source.text) };
      return this.runModule(source.path, parseScript(source));
    } catch (error) {
      if (error instanceof SyntaxError) return { exports: UNKNOWN };
      throw error;
    }
  }

  #runImport({ source, specifiers, importKind }: Ast.ImportDeclaration, scope: Scope): void {
    if (importKind === 'type') return;
    for (const specifier of specifiers) {
      const { exports, isEsModule } = this.#importModule(source.value, specifier.local.name, scope);
      let value = exports;
      if (specifier.type === 'ImportDefaultSpecifier' && isEsModule) value = getMember(exports, 'default');
      if (specifier.type === 'ImportSpecifier') {
        const name = getName(specifier.imported);
        const receiver = exports instanceof Reference ? exports : undefined;
        value = receiver
          ? new Reference(name, `${receiver.qualifiedName}.${name}`, receiver.module)
          : getMember(exports, name);
      }
      scope.variables[specifier.local.name] = value;
    }
  }

  #getExports(scope: Scope): PlainObject {
    const record = this.#modules.get(scope.filePath)!;
    record.isEsModule = true;
    return isPlainObject(record.exports) ? record.exports : createObject();
  }

  #runNamedExport({ declaration, specifiers, source }: Ast.ExportNamedDeclaration, scope: Scope): void {
    const exports = this.#getExports(scope);
    if (declaration) this.#runStatement(declaration, scope);
    const declarators = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    for (const declarator of declarators) {
      const id = declarator && 'id' in declarator ? declarator.id : undefined;
      if (id?.type === 'Identifier') exports[id.name] = this.#evaluate(id, scope);
    }
    const origin = source ? this.#importModule(source.value, undefined, scope).exports : undefined;
    for (const specifier of specifiers) {
      let value = origin;
      if (specifier.type === 'ExportSpecifier') {
        value = source ? getMember(origin, getName(specifier.local)) : this.#evaluate(specifier.local, scope);
      }
      exports[getName(specifier.exported)] = value;
    }
  }

  /** Returns whether each path through `statements` ends in a `return`. */
  #runStatements(statements: Ast.Statement[], scope: Scope): boolean {
    for (const statement of statements) {
      const hoisted = 'declaration' in statement ? statement.declaration : statement;
      if (hoisted?.type === 'FunctionDeclaration' && hoisted.id) {
        scope.variables[hoisted.id.name] = this.#createFunction(hoisted, scope);
      }
      if (statement.type === 'ImportDeclaration') this.#runImport(statement, scope);
    }
    return statements.some((statement) => this.#runStatement(statement, scope));
  }

  #runStatement(node: Ast.Statement, scope: Scope): boolean {
    this.countStep();
    switch (node.type) {
      case 'ImportDeclaration':
      case 'FunctionDeclaration':
        return false;
      case 'BlockStatement':
        return this.#runStatements(node.body, this.createScope(scope));
      case 'ReturnStatement':
        this.recordReturnValue(node.argument ? this.#evaluate(node.argument, scope) : undefined);
        return true;
      case 'IfStatement': {
        const run = (branch?: Ast.Statement | null) => () => (branch ? this.#runStatement(branch, scope) : false);
        const truth = getTruth(this.#evaluate(node.test, scope));
        return this.chooseValue(truth, run(node.consequent), run(node.alternate)) === true;
      }
      case 'TryStatement': {
        const returns = this.#runStatement(node.block, scope);
        this.runBranch(() => node.handler && this.#runStatement(node.handler.body, scope));
        return returns;
      }
      case 'ForOfStatement':
        this.runLoop(this.#evaluate(node.right, scope), (element) => {
          const bodyScope = this.createScope(scope);
          const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]!.id : node.left;
          this.#bindPattern(target, element, bodyScope, true);
          this.#runStatement(node.body, bodyScope);
        });
        return false;
      case 'ExpressionStatement':
        this.#evaluate(node.expression, scope);
        return false;
      case 'VariableDeclaration':
        for (const { id, init } of node.declarations) {
          const value = init ? this.#evaluate(init, scope) : undefined;
          const isRequired =
            value instanceof Reference && value.module === value.sourceName && id.type === 'Identifier';
          this.#bindPattern(id, isRequired ? new Reference(id.name, value.module, value.module) : value, scope, true);
        }
        return false;
      case 'ExportDefaultDeclaration':
        this.#getExports(scope)['default'] = this.#evaluate(node.declaration, scope);
        return false;
      case 'ExportNamedDeclaration':
        this.#runNamedExport(node, scope);
        return false;
      case 'ExportAllDeclaration':
        spreadProperties(this.#getExports(scope), this.#importModule(node.source.value, undefined, scope).exports);
        return false;
      case 'TSExportAssignment':
        this.#modules.get(scope.filePath)!.exports = this.#evaluate(node.expression, scope);
        return false;
      default:
        this.#visitChildren(node, scope);
        return false;
    }
  }

  /** Evaluates the parts of an unsupported construct as a branch, for their calls and assignments. */
  #visitChildren(node: Ast.Node, scope: Scope): void {
    this.runBranch(() => {
      const innerScope = this.createScope(scope);
      for (const child of Object.values(node).flat().filter(isNode)) {
        if (/(?:Statement|VariableDeclaration)$/.test(child.type)) {
          this.#runStatement(child as Ast.Statement, innerScope);
        } else this.#evaluate(child, innerScope);
      }
    });
  }

  #bindPattern(pattern: Ast.Node, value: unknown, scope: Scope, isDeclaration: boolean): void {
    const bind = (target: Ast.Node, part: unknown) => this.#bindPattern(target, part, scope, isDeclaration);
    switch (pattern.type) {
      case 'Identifier':
        if (isDeclaration) scope.variables[pattern.name] = value;
        else this.assignVariable(scope.findDeclaration(pattern.name) ?? scope, pattern.name, value);
        return;
      case 'MemberExpression':
        return this.assignProperty(this.#evaluate(pattern.object, scope), this.#getKey(pattern, scope), value);
      case 'AssignmentPattern':
        return bind(pattern.left, value === undefined ? this.#evaluate(pattern.right, scope) : value);
      case 'RestElement':
        return bind(pattern.argument, UNKNOWN);
      case 'ArrayPattern':
        for (const [index, element] of pattern.elements.entries()) {
          if (element) bind(element, getMember(value, String(index)));
        }
        return;
      case 'ObjectPattern':
        for (const property of pattern.properties) {
          if (property.type === 'RestElement') bind(property, UNKNOWN);
          else bind(property.value, getMember(value, this.#getKey(property, scope)));
        }
        return;
      default:
    }
  }

  #createFunction(node: Ast.Function, outerScope: Scope): Closure {
    return this.createClosure((args) => {
      const scope = this.createScope(outerScope);
      for (const [index, parameter] of node.params.entries()) {
        const unknown = parameter.type === 'Identifier' ? new Reference(parameter.name) : UNKNOWN;
        if (args && parameter.type === 'RestElement') {
          this.#bindPattern(parameter.argument, args.slice(index), scope, true);
        } else this.#bindPattern(parameter, args ? args[index] : unknown, scope, true);
      }
      if (node.body.type === 'BlockStatement') return this.#runStatements(node.body.body, scope);
      this.recordReturnValue(this.#evaluate(node.body, scope));
      return true;
    });
  }

  #getKey(node: Ast.MemberExpression | Ast.OptionalMemberExpression | Ast.ObjectMember, scope: Scope): unknown {
    const key = 'property' in node ? node.property : node.key;
    const value = !node.computed && key.type === 'Identifier' ? key.name : this.#evaluate(key, scope);
    return typeof value === 'number' ? String(value) : value;
  }

  #evaluateElements(nodes: (Ast.Node | null)[], scope: Scope): unknown[] {
    const elements: unknown[] = [];
    for (const node of nodes) {
      if (node?.type === 'SpreadElement') spreadElements(elements, this.#evaluate(node.argument, scope));
      else elements.push(node ? this.#evaluate(node, scope) : undefined);
    }
    this.countStep(elements.length >> 4);
    return elements;
  }

  #evaluateObject({ properties }: Ast.ObjectExpression, scope: Scope): PlainObject {
    const object = createObject();
    for (const property of properties) {
      if (property.type === 'SpreadElement') {
        spreadProperties(object, this.#evaluate(property.argument, scope));
        continue;
      }
      const key = this.#getKey(property, scope);
      const value = this.#evaluate(property.type === 'ObjectMethod' ? property : property.value, scope);
      if (typeof key === 'string') object[key] = value;
      else object[HAS_UNKNOWN_KEYS] = true;
    }
    return object;
  }

  #evaluateCall(node: Ast.CallExpression | Ast.OptionalCallExpression | Ast.NewExpression, scope: Scope): unknown {
    let callee: unknown;
    if (node.callee.type === 'MemberExpression' || node.callee.type === 'OptionalMemberExpression') {
      const [receiver, key] = [this.#evaluate(node.callee.object, scope), this.#getKey(node.callee, scope)];
      if (
        typeof key === 'string' &&
        (Array.isArray(receiver) || typeof receiver === 'string' || receiver instanceof URL)
      ) {
        return callMethod(receiver, key, this.#evaluateElements(node.arguments, scope));
      }
      callee = getMember(receiver, key);
    } else callee = this.#evaluate(node.callee, scope);

    const args = this.#evaluateElements(node.arguments, scope);
    if (node.callee.type === 'Identifier' && node.callee.name === 'require') {
      return this.#importModule(args[0], undefined, scope).exports;
    }
    const builtin = callee instanceof Reference ? findBuiltin(callee.qualifiedName) : undefined;
    if (builtin) return builtin(args, this.#options.workingDirectory);
    const isNamedUnknown = callee === UNKNOWN && node.callee.type === 'Identifier';
    if (isNamedUnknown) callee = new Reference((node.callee as Ast.Identifier).name);
    return this.callValue(callee, args, createObject(), scope);
  }

  #evaluateLogical(operator: string, left: unknown, evaluateRight: () => unknown): unknown {
    if (!isUnknown(left)) {
      const takesRight =
        operator === '??' ? left === undefined || left === null : Boolean(left) === (operator === '&&');
      return takesRight ? evaluateRight() : left;
    }
    const right = this.runBranch(evaluateRight);
    return operator === '&&' && right ? joinValues(right, false) : UNKNOWN;
  }

  #evaluateBinary(operator: string, left: unknown, right: unknown): unknown {
    if (isUnknown(left) || isUnknown(right)) return UNKNOWN;
    if (operator === '===' || operator === '!==') return (left === right) === (operator === '===');
    const isConcatenation = operator === '+' && (typeof left === 'string' || typeof right === 'string');
    return isConcatenation ? concatenateStrings([left, right]) : UNKNOWN;
  }

  #evaluateAssignment({ operator, left, right }: Ast.AssignmentExpression, scope: Scope): unknown {
    const evaluateRight = () => this.#evaluate(right, scope);
    const baseOperator = operator.slice(0, -1);
    let value: unknown;
    if (operator === '=') value = evaluateRight();
    else if (operator === '+=') value = this.#evaluateBinary('+', this.#evaluate(left, scope), evaluateRight());
    else if (/^[|&?]{2}$/.test(baseOperator)) {
      value = this.#evaluateLogical(baseOperator, this.#evaluate(left, scope), evaluateRight);
    } else value = UNKNOWN;
    this.#bindPattern(left, value, scope, false);
    return value;
  }

  #evaluate(node: Ast.Node, scope: Scope): unknown {
    this.countStep();
    const evaluate = (child: Ast.Node) => this.#evaluate(child, scope);
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NullLiteral':
        return null;
      case 'Identifier':
      case 'MetaProperty': {
        const name = node.type === 'Identifier' ? node.name : `${node.meta.name}.${node.property.name}`;
        const declaringScope = scope.findDeclaration(name);
        return declaringScope ? declaringScope.variables[name] : new Reference(name);
      }
      case 'TemplateLiteral':
        return concatenateStrings(
          node.quasis.flatMap(({ value, tail }, index) =>
            tail ? [value.cooked] : [value.cooked, evaluate(node.expressions[index]!)],
          ),
        );
      case 'ArrayExpression':
        return this.#evaluateElements(node.elements, scope);
      case 'ObjectExpression':
        return this.#evaluateObject(node, scope);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
      case 'ObjectMethod':
      case 'ClassMethod':
        return this.#createFunction(node, scope);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return getMember(evaluate(node.object), this.#getKey(node, scope));
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression':
        return this.#evaluateCall(node, scope);
      case 'ImportExpression':
        return this.#importModule(evaluate(node.source), undefined, scope).exports;
      case 'AwaitExpression':
        return evaluate(node.argument);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
        return evaluate(node.expression);
      case 'SequenceExpression':
        return node.expressions.map(evaluate).at(-1);
      case 'ConditionalExpression':
        return this.chooseValue(
          getTruth(evaluate(node.test)),
          () => evaluate(node.consequent),
          () => evaluate(node.alternate),
        );
      case 'LogicalExpression':
        return this.#evaluateLogical(node.operator, evaluate(node.left), () => evaluate(node.right));
      case 'BinaryExpression':
        return this.#evaluateBinary(node.operator, evaluate(node.left), evaluate(node.right));
      case 'UnaryExpression': {
        const truth = getTruth(evaluate(node.argument));
        if (node.operator === 'delete') this.#bindPattern(node.argument, undefined, scope, false);
        return node.operator === '!' && truth !== undefined ? !truth : UNKNOWN;
      }
      case 'UpdateExpression':
        this.#bindPattern(node.argument, UNKNOWN, scope, false);
        return UNKNOWN;
      case 'AssignmentExpression':
        return this.#evaluateAssignment(node, scope);
      default:
        this.#visitChildren(node, scope);
        return UNKNOWN;
    }
  }
}

/** Removes the functions and the plugin calls around a configuration object. */
function unwrapConfig(exported: unknown): Pick<ScriptModule, 'config' | 'wrappers'> {
  const wrappers: Call[] = [];
  let config = exported;
  for (let count = 0; count < MAX_WRAPPER_COUNT; count++) {
    if (config instanceof Closure) config = config.invoke();
    else if (config instanceof Call && typeof config.args[0] === 'object') {
      wrappers.push(config);
      [config] = config.args;
    } else break;
  }
  return { config: isUnknown(config) ? UNKNOWN : config, wrappers };
}

export function evaluateScript(source: SourceFile, options: ScriptOptions): ScriptModule {
  const evaluator = new ScriptEvaluator(options);
  // What was evaluated before the step limit stays known.
  const result: ScriptModule = { config: UNKNOWN, wrappers: [], exports: UNKNOWN, calls: evaluator.calls };
  try {
    const { exports, isEsModule } = evaluator.runModule(source.path, parseScript(source));
    result.exports = exports;
    Object.assign(result, unwrapConfig(isEsModule ? getSetting(exports, 'default') : exports));
    evaluator.runUncalledClosures();
    return result;
  } catch (error) {
    if (error instanceof RangeError) return result;
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error;
    const message = `has a syntax error: ${error.message.replace(/\.? \(\d+:\d+\)$/, '')}`;
    return { ...result, parseFailure: { message, offset: Number(error.pos) } };
  }
}
