// The template helpers that frameworks declare. They are recognised in every template, because a file is scanned
// before its project is known.
import type { Dialect } from '../language.ts';
import { ROOT_HELPER, SOURCE_HELPER, STATIC_HELPER } from '../records.ts';
import { ROLES, type Role } from '../roles.ts';

const WRITINGS = { static: STATIC_HELPER, root: ROOT_HELPER, source: SOURCE_HELPER };

interface Helper {
  /** What its path is resolved against: the static directories, the site's root, or a generator's sources. */
  base: keyof typeof WRITINGS;
  /** A regular expression in which a space is any white space, and `'PATH'` is the quoted path. */
  pattern: string;
}

/** A helper that is the whole value of a URL attribute. Its `pattern` may instead end in `PATH`, or contain `LITERAL`. */
interface ValueHelper extends Helper {
  /** A helper of Razor applies only there, and also where the value has no template syntax. */
  dialect?: 'razor';
}

/** A helper that renders a whole tag, or that is called anywhere in template code. */
interface CallHelper extends Helper {
  /** Matches the start of the code in which it may be called. */
  opener: RegExp;
  /** Code that does not match it is not searched. */
  keyword: RegExp;
  role: keyof typeof ROLES;
}

export type TemplateHelper = ValueHelper | CallHelper;

interface CompiledHelpers {
  values: { regex: RegExp; writing: number; isRazor: boolean }[];
  calls: { regex: RegExp; writing: number; opener: RegExp; role: Role }[];
  /** Matches the `keyword` of any call. */
  anyKeyword: RegExp;
}

const VALUE_PATH = String.raw`([^'"\`{}<>$@*()]+|[^'"\`{}<>$*()]+@\dx\.\w+)`;
/** A quoted path with no interpolation. */
const CALL_PATH = String.raw`['"]((?:[^'"\n#{}<>\\]|#(?!\{))+)['"]`;

let registered: TemplateHelper[] = [];
let compiled: CompiledHelpers | undefined;

export function registerTemplateHelpers(helpers: TemplateHelper[]): void {
  registered = [...registered, ...helpers];
  compiled = undefined;
}

const expandSpaces = (pattern: string) => pattern.replace(/(?<!\[) /g, String.raw`\s*`);

function compileValuePattern(pattern: string): RegExp {
  const source = expandSpaces(pattern)
    .replace("'PATH'", () => `['"\`]LITERAL['"\`]`)
    .replace(/PATH$/, () => 'LITERAL$')
    .replace('LITERAL', () => VALUE_PATH);
  return new RegExp(`^${source}(?:$|[?#])`, 'd');
}

export function getCompiledHelpers(): CompiledHelpers {
  if (compiled) return compiled;
  const calls = registered.filter((helper) => 'opener' in helper);
  return (compiled = {
    values: registered
      .filter((helper): helper is ValueHelper => !('opener' in helper))
      .map(({ pattern, base, dialect }) => ({
        regex: compileValuePattern(pattern),
        writing: WRITINGS[base],
        isRazor: dialect === 'razor',
      })),
    calls: calls.map(({ pattern, base, opener, role }) => ({
      regex: new RegExp(
        expandSpaces(pattern).replace("'PATH'", () => CALL_PATH),
        'dg',
      ),
      writing: WRITINGS[base],
      opener,
      role: ROLES[role],
    })),
    anyKeyword: new RegExp([...new Set(calls.map(({ keyword }) => keyword.source))].join('|')),
  });
}

/** Returns the range of `link` that is the literal path of a helper, or `undefined` if `link` is no such helper. */
export function findHelperPath(
  link: string,
  dialect: Dialect,
): { writing: number; start: number; end: number } | undefined {
  for (const { regex, writing, isRazor } of getCompiledHelpers().values) {
    const range = isRazor === (dialect === 'razor') ? regex.exec(link)?.indices![1] : undefined;
    if (range) return { writing, start: range[0], end: range[1] };
  }
  return undefined;
}
