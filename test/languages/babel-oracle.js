// Where Babel's syntax tree puts the literal imports and the string-valued `href` and `src` of JSX elements.
import { parse } from '@babel/parser';
import { LITERAL } from '../../server/src/languages/records.ts';
import { scan } from '../support/scan.js';

const URL_ATTRIBUTES = new Map([
  ['a', 'href'],
  ['img', 'src'],
  ['iframe', 'src'],
]);
const COMPARED_ROLES = new Set(['moduleImport', 'commonJsImport', 'anchor', 'download', 'image', 'frame']);

function findLiteral(node) {
  if (node.type === 'TSImportType') return node.source ?? node.argument;
  if (node.type === 'TSExternalModuleReference') return node.expression;
  if (/^(?:Import|Export)\w*(?:Declaration|Expression)$/.test(node.type)) return node.source;
  if (node.type === 'CallExpression' && node.callee.name === 'require') return node.arguments[0];
  if (node.type !== 'JSXOpeningElement' || !URL_ATTRIBUTES.has(node.name.name)) return undefined;
  const value = node.attributes.find(({ name }) => name?.name === URL_ATTRIBUTES.get(node.name.name))?.value;
  return value?.expression ?? value;
}

function* listExpectedLinks(node) {
  const literal = findLiteral(node);
  const isBuiltIn = node.type !== 'JSXOpeningElement' && /^(?!https?:)[a-z][\w.+-]*:|^$/i.test(literal?.value);
  if (literal?.type === 'StringLiteral' && !isBuiltIn) yield literal.value.trim();
  for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') yield* listExpectedLinks(child);
}

/** The texts of the links in `source`, a file called `name`, according to Babel and according to the scanner. */
export function compareWithBabel(source, name) {
  const plugins = ['typescript', 'decorators-legacy', ...(/\.[cm]?ts$/.test(name) ? [] : ['jsx'])];
  const { program } = parse(source, {
    sourceType: 'module',
    plugins,
    errorRecovery: true,
    createImportExpressions: true,
  });
  const { links, traits } = scan(source, name);
  const actual = links
    .filter(({ role, writing }) => writing === LITERAL && COMPARED_ROLES.has(role))
    .map(({ text }) => text);
  return { expected: [...listExpectedLinks(program)], actual, traits };
}
