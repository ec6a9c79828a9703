// Parses JSON, YAML and TOML configuration files.
import type { ParseError } from 'jsonc-parser';
import { loadJsonc, loadToml, loadYaml } from '../libraries.ts';
import { getErrorMessage } from './file-system.ts';

export interface ParseFailure {
  /** Follows the file's name: `is not valid TOML: …`. */
  message: string;
  /** In UTF-16 code units of the file's text. */
  offset: number;
}

export interface ParsedData {
  /** After a `failure`, what the parser recovered, if anything. */
  data?: unknown;
  failure?: ParseFailure;
}

/** YAML 1.2 rejects a comment with no space before it, but the YAML 1.1 parsers that tools use accept it. */
const TOLERATED_YAML_ERROR = /^Comments must be separated/;

function createFailure(format: string, cause: string, offset: number): ParsedData {
  return { failure: { message: `is not valid ${format}: ${cause}`, offset } };
}

/** Comments and trailing commas are allowed, as in tsconfig.json. */
function parseJson(text: string): ParsedData {
  const { parse, printParseErrorCode } = loadJsonc();
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return { data };
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  return { data, ...createFailure('JSON', cause.toLowerCase(), errors[0].offset) };
}

/** Nearly every project has a package.json, so the native parser spares most runs the library. */
function parseManifest(text: string): ParsedData {
  try {
    return { data: JSON.parse(text) };
  } catch {
    return parseJson(text);
  }
}

/** Reads the first document. A tag that is not known, such as `!ENV`, is dropped from its value. */
function parseYaml(text: string): ParsedData {
  const [document] = loadYaml().parseAllDocuments(text, {
    uniqueKeys: false,
    merge: true,
    prettyErrors: false,
    logLevel: 'silent',
  });
  const error = document?.errors.find(({ message }) => !TOLERATED_YAML_ERROR.test(message));
  return error ? createFailure('YAML', error.message, error.pos[0]) : { data: document?.toJS() };
}

function parseToml(text: string): ParsedData {
  const { parse, TomlError } = loadToml();
  try {
    return { data: parse(text, { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const lineStart = text.split('\n', error.line - 1).reduce((offset, line) => offset + line.length + 1, 0);
    const cause = error.message.split('\n', 1)[0]!.replace(/^Invalid TOML document: /, '');
    return createFailure('TOML', cause, lineStart + error.column - 1);
  }
}

/** The extension of `fileName` selects the format. */
export function parseData(fileName: string, text: string): ParsedData {
  try {
    if (fileName.endsWith('.toml')) return parseToml(text);
    if (/\.ya?ml$/.test(fileName)) return parseYaml(text);
    return fileName === 'package.json' ? parseManifest(text) : parseJson(text);
  } catch (error) {
    // Nesting that is too deep, or a YAML alias that is undefined or expands too far.
    return { failure: { message: `cannot be parsed: ${getErrorMessage(error)}`, offset: 0 } };
  }
}
