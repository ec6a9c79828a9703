// The patterns of one .gitignore file: https://git-scm.com/docs/gitignore
import type { Ignore } from 'ignore';
import { loadGitignore } from '../../libraries.ts';
import { GlobIndex } from '../../text/glob-index.ts';

interface Rule {
  glob: string;
  isNegated: boolean;
  matchesOnlyDirectories: boolean;
  /** Compiled on first use. */
  matcher?: Ignore;
}

function parseRule(line: string): Rule {
  const pattern = line.replace(/(?<![\\ ]) +$/, '');
  return {
    glob: pattern.replace(/^!|\/$/g, ''),
    isNegated: pattern.startsWith('!'),
    matchesOnlyDirectories: pattern.endsWith('/'),
  };
}

/** The second pattern keeps the library from matching a path by an ancestor, which another file may include again. */
const compileGlob = (glob: string): Ignore =>
  loadGitignore()({ ignorecase: false, allowRelativePaths: true }).add([glob.replace(/^[!#]/, '\\$&'), '!*/']);

export class IgnoreRules {
  readonly #rules: Rule[];
  readonly #index: GlobIndex;
  /** Each segment of each pattern. */
  readonly segments: ReadonlySet<string>;

  /** Returns `undefined` if `text` contains no pattern. */
  static parse(text: string): IgnoreRules | undefined {
    const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '' && !line.startsWith('#'));
    return lines.length > 0 ? new IgnoreRules(lines.map(parseRule)) : undefined;
  }

  private constructor(rules: Rule[]) {
    this.#rules = rules;
    this.segments = new Set(rules.flatMap(({ glob }) => glob.split('/')));
    this.#index = new GlobIndex(rules.map(({ glob }) => glob));
  }

  /** Whether the last rule that matches `path` itself ignores it; `undefined` if no rule matches. */
  matchPath(path: string, isDirectory: boolean): boolean | undefined {
    for (const ruleIndex of this.#index.listCandidates(path).reverse()) {
      const rule = this.#rules[ruleIndex]!;
      if (rule.matchesOnlyDirectories && !isDirectory) continue;
      if ((rule.matcher ??= compileGlob(rule.glob)).ignores(path)) return !rule.isNegated;
    }
    return undefined;
  }
}
