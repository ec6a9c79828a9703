// Tokenizes JavaScript, TypeScript and JSX with js-tokens, and confines a syntax error to its line.
import type { JSXToken, Token as LibraryToken } from 'js-tokens';
import { loadJsTokens } from '../../libraries.ts';

export interface Token {
  type: (LibraryToken | JSXToken)['type'] | 'UnclosedLiteral';
  value: string;
  start: number;
}

export interface TokenList {
  /** Without white space, comments and JSX text. */
  tokens: Token[];
  comments: Token[];
}

interface TokenizeOptions {
  hasJsx: boolean;
  /** Tokenizing stops at the first statement that ends after this offset. */
  stopOffset: number;
}

/** Each repair tokenizes the text again, so the limit keeps the total time linear. */
const MAX_REPAIR_COUNT = 8;

/** `<T,>`, `<T extends`, `<T = `, `<const T` and `<T>(`, which js-tokens would read as a JSX tag. */
const TYPE_PARAMETERS = /<(?=\s*(?:const\s+\w|[A-Z]\w*\s*(?:,|=|extends\s+[^\s=>])|([A-Z]\w*)>\s*\())/g;
/** The type arguments of `<Select<Option> …>`. */
const ELEMENT_TYPE_ARGUMENTS = /(?<=<[A-Z][\w.]{0,80})<(?:[^<>/]|<[^<>/]{0,200}>){1,400}>(?=\s)/g;
/** The `!` of `count! < limit`, after which js-tokens expects an expression. */
const NON_NULL_ASSERTION = /(?<=[\w)\]])!(?= [</])/g;
const CLOSING_TAG_NAME = /(?<=<\/)[A-Z]\w*/g;
const STATEMENT_LINE = /[\r\n][ \t]*(?=(?:import|export|const|let|var|function|return)\b)/;
const LINE_BREAK = /[\r\n]/;
/** What cannot directly follow a literal's closing quote: there, the quote opens the next literal. */
const LITERAL_CONTENT = /[\w$#.\\@~-]|\/(?!>)/y;
const TAG_NAME_START = /[A-Za-z/]/;

/** Replaces the TypeScript syntax that js-tokens misreads with spaces, so that every offset stays. */
function maskTypeSyntax(text: string, hasJsx: boolean): string {
  const withoutAssertions = text.replace(NON_NULL_ASSERTION, ' ');
  if (!hasJsx) return withoutAssertions;
  let closedNames: Set<string> | undefined;
  return withoutAssertions
    .replace(ELEMENT_TYPE_ARGUMENTS, (match) => ' '.repeat(match.length))
    .replace(TYPE_PARAMETERS, (match, name: string | undefined) => {
      const isElement = name !== undefined && (closedNames ??= new Set(text.match(CLOSING_TAG_NAME))).has(name);
      return isElement ? match : ' ';
    });
}

/** Whether a multi-line literal or comment that ends at `end` lacks its own closing delimiter. */
function isUnterminated(token: LibraryToken | JSXToken, text: string, end: number): boolean {
  if ('closed' in token && !token.closed) return true;
  if (token.type === 'MultiLineComment') return false;
  LITERAL_CONTENT.lastIndex = end;
  const isMemberAccess = token.type !== 'JSXString' && /^\.[a-z]/i.test(text.slice(end, end + 2));
  return !isMemberAccess && LITERAL_CONTENT.test(text);
}

class ScriptTokenizer {
  #text: string;
  readonly #options: TokenizeOptions;
  #result: TokenList = { tokens: [], comments: [] };
  /** The offsets of the line breaks that were replaced with a closing quote. */
  readonly #repairOffsets = new Set<number>();
  #repairCount = 0;
  /** Set once a tag or an element proved to be unclosed: a line that starts a statement then leaves JSX. */
  #leavesJsxAtStatement = false;

  constructor(text: string, options: TokenizeOptions) {
    this.#text = maskTypeSyntax(text, options.hasJsx);
    this.#options = options;
  }

  tokenize(): TokenList {
    for (let offset: number | undefined = 0; offset !== undefined;) offset = this.#tokenizeFrom(offset);
    return this.#result;
  }

  /** Returns the offset at which to restart in the tokenizer's initial state, or `undefined` at the end. */
  #tokenizeFrom(offset: number): number | undefined {
    const text = this.#text;
    const { hasJsx, stopOffset } = this.#options;
    const { tokens, comments } = this.#result;
    let end = offset;
    let isLineStart = false;
    // Each `<` adds one, and each `/` of a closing or self-closing tag removes as many as its element added.
    let openElementCount = 0;
    for (const token of loadJsTokens()(text.slice(offset), { jsx: hasJsx as true })) {
      const { value } = token;
      let type: Token['type'] = token.type;
      const start = end;
      end += value.length;
      switch (type) {
        case 'WhiteSpace':
          continue;
        case 'LineTerminatorSequence':
          if (start > stopOffset && openElementCount <= 0) return undefined;
          isLineStart = true;
          continue;
        case 'JSXText': {
          const statement = this.#leavesJsxAtStatement ? STATEMENT_LINE.exec(value) : null;
          if (statement) return start + statement.index + statement[0].length;
          continue;
        }
        case 'JSXInvalid':
          if (!this.#leavesJsxAtStatement) return this.#retryLeavingJsx();
          break;
        case 'JSXIdentifier':
          if (this.#leavesJsxAtStatement && isLineStart && STATEMENT_LINE.test(`\n${value} `)) return start;
          break;
        case 'JSXPunctuator':
          if (value === '<') openElementCount++;
          else if (value === '/') openElementCount -= tokens.at(-1)!.value === '<' ? 2 : 1;
          break;
        case 'Punctuator':
          // A tag where an operator is expected: its parent's start tag, or the code before it, is incomplete.
          if (value === '<' && hasJsx && TAG_NAME_START.test(text.charAt(end))) {
            const previous = tokens.at(-1);
            if (isLineStart || (previous?.type === 'JSXPunctuator' && previous.value === '>')) return start;
          }
          break;
        case 'StringLiteral':
          if ('closed' in token && !token.closed) type = 'UnclosedLiteral';
          break;
        case 'JSXString':
        case 'NoSubstitutionTemplate':
        case 'TemplateTail':
        case 'MultiLineComment':
          if (this.#repairOffsets.has(end - 1)) type = 'UnclosedLiteral';
          else if (isUnterminated(token, text, end)) {
            if (this.#repairCount < MAX_REPAIR_COUNT && LINE_BREAK.test(value)) return this.#repair(token, start);
            if (!('closed' in token && token.closed)) type = 'UnclosedLiteral';
          }
          break;
        default:
      }
      if (type === 'SingleLineComment' || type === 'MultiLineComment') comments.push({ type, value, start });
      else {
        tokens.push({ type, value, start });
        // A repair's quote stands for a line break.
        isLineStart = type === 'UnclosedLiteral';
      }
    }
    return openElementCount <= 0 || this.#leavesJsxAtStatement ? undefined : this.#retryLeavingJsx();
  }

  #retryLeavingJsx(): number {
    this.#leavesJsxAtStatement = true;
    return this.#reset();
  }

  /** Ends `token` at its first line break. */
  #repair({ type, value }: LibraryToken | JSXToken, start: number): number {
    const isComment = type === 'MultiLineComment';
    const offset = start + (isComment ? 1 : value.search(LINE_BREAK));
    const quote = type === 'JSXString' ? value[0] : '`';
    const replacement = isComment ? '/' : quote;
    this.#text = this.#text.slice(0, offset) + replacement + this.#text.slice(offset + 1);
    this.#repairOffsets.add(offset);
    this.#repairCount++;
    return this.#reset();
  }

  #reset(): number {
    this.#result = { tokens: [], comments: [] };
    return 0;
  }
}

/** `text` holds one character for each byte of the source, so that offsets count bytes. */
export function tokenizeScript(text: string, options: TokenizeOptions): TokenList {
  return new ScriptTokenizer(text, options).tokenize();
}
