// Finds the literals that name a module or a file: imports, `require`, `new URL(…, import.meta.url)`, decorators
// and properties.
import { isAsset } from '../../url/content-types.ts';
import type { Token } from './tokenize.ts';

/** The name of the link's role. */
export type SpecifierForm =
  | 'moduleImport'
  | 'commonJsImport'
  | 'modulePath'
  | 'moduleUrl'
  | 'componentTemplate'
  | 'componentStyle'
  | 'assetProperty';

export interface Specifier {
  form: SpecifierForm;
  /** The range of the literal, quotes included. */
  start: number;
  end: number;
  /** A template literal with substitutions. */
  isComputed: boolean;
}

/** Methods that take a module specifier, as `object.method`. */
const MODULE_PATH_METHOD =
  /^(?:(?:require|meta)\.resolve|(?:jest|vi)\.(?:mock|unmock|doMock|requireActual|importActual))$/;

const ROOT_RELATIVE_PATH = /^.(?:\/[^/:*{}?#\\]+)+.$/;

const getValue = (tokens: Token[], index: number): string | undefined => (index < 0 ? undefined : tokens[index]?.value);

const matchesValues = (tokens: Token[], index: number, values: string[]): boolean =>
  values.every((value, offset) => getValue(tokens, index + offset) === value);

/** The form of the call whose first argument is the literal from `tokens[first]` to `tokens[last]`. */
function getCallForm(tokens: Token[], first: number, last: number): SpecifierForm | undefined {
  const next = getValue(tokens, last + 1);
  if (next !== ')' && next !== ',') return undefined;
  const callee = getValue(tokens, first - 2);
  const beforeCallee = getValue(tokens, first - 3);
  if (beforeCallee === '.' || beforeCallee === '?.') {
    return MODULE_PATH_METHOD.test(`${getValue(tokens, first - 4)}.${callee}`) ? 'modulePath' : undefined;
  }
  if (callee === 'import') return 'moduleImport';
  if (callee === 'require') return 'commonJsImport';
  const isModuleUrl = callee === 'URL' && matchesValues(tokens, last + 1, [',', 'import', '.', 'meta', '.', 'url']);
  return isModuleUrl ? 'moduleUrl' : undefined;
}

/** Whether `tokens[index]` is the whole value of an object's property, and the root-relative path of an asset. */
function isAssetProperty(tokens: Token[], index: number): boolean {
  const { type, value } = tokens[index]!;
  const isProperty =
    /^[{,]$/.test(getValue(tokens, index - 3) ?? '') && /^[,}]$/.test(getValue(tokens, index + 1) ?? '');
  return isProperty && type === 'StringLiteral' && ROOT_RELATIVE_PATH.test(value) && isAsset(value.slice(1, -1));
}

/** Finds the specifiers in `tokens`, in source order. */
export function findSpecifiers(tokens: Token[]): Specifier[] {
  const specifiers: Specifier[] = [];
  const templateHeads: number[] = [];
  // Without the decorator, `templateUrl` is AngularJS's, which the browser resolves against the page.
  let hasComponentDecorator = false;
  let isInStyleUrls = false;

  function getForm(first: number, last: number): SpecifierForm | undefined {
    const previous = getValue(tokens, first - 1);
    if (previous === '(') return getCallForm(tokens, first, last);
    if (previous === 'from' || previous === 'import') {
      return tokens[first]!.type === 'StringLiteral' && getValue(tokens, first - 2) !== '.'
        ? 'moduleImport'
        : undefined;
    }
    if (previous === ':' && isAssetProperty(tokens, first)) return 'assetProperty';
    if (!hasComponentDecorator || getValue(tokens, last + 1) === '+' || previous === '+') return undefined;
    if (isInStyleUrls) return 'componentStyle';
    const key = previous === ':' ? getValue(tokens, first - 2) : undefined;
    if (key === 'templateUrl') return 'componentTemplate';
    return key === 'styleUrl' ? 'componentStyle' : undefined;
  }

  function addLiteral(first: number, last: number): void {
    const form = getForm(first, last);
    if (form === undefined) return;
    const end = tokens[last]!.start + tokens[last]!.value.length;
    specifiers.push({ form, start: tokens[first]!.start, end, isComputed: first !== last });
  }

  for (let index = 0; index < tokens.length; index++) {
    const { type, value } = tokens[index]!;
    if (type === 'StringLiteral' || type === 'NoSubstitutionTemplate') addLiteral(index, index);
    else if (type === 'TemplateHead') templateHeads.push(index);
    else if (type === 'TemplateTail') addLiteral(templateHeads.pop()!, index);
    else if (value === 'Component') hasComponentDecorator ||= getValue(tokens, index - 1) === '@';
    else if (value === 'styleUrls') isInStyleUrls = matchesValues(tokens, index + 1, [':', '[']);
    else if (value === ']') isInStyleUrls = false;
  }
  return specifiers;
}

interface ImportBinding {
  specifier: string;
  /** `default` for a default import. */
  importedName: string;
}

/** By local name. */
export type ImportBindings = Map<string, ImportBinding>;

/** Adds the names that the import declarations in `tokens` bind to `bindings`. */
export function findImportBindings(tokens: Token[], bindings: ImportBindings): void {
  let names: [local: string, imported: string][] | undefined;
  let isInBraces = false;
  for (let index = 0; index < tokens.length; index++) {
    const { type, value } = tokens[index]!;
    if (value === 'import') [names, isInBraces] = [[], false];
    else if (names === undefined || value === ',' || value === '}' || value === '*') continue;
    else if (value === '{') isInBraces = true;
    else if (type === 'IdentifierName') {
      if (value === 'as' || value === 'from' || getValue(tokens, index + 1) === 'as') continue;
      const isRenamed = getValue(tokens, index - 1) === 'as';
      const ownName = isInBraces ? value : 'default';
      names.push([value, isRenamed ? getValue(tokens, index - 2)! : ownName]);
    } else {
      const specifier = value.slice(1, -1);
      if (type === 'StringLiteral') {
        for (const [name, importedName] of names) bindings.set(name, { specifier, importedName });
      }
      names = undefined;
    }
  }
}
