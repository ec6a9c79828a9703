// Finds and masks the secrets in URLs. Every output passes through `maskSecrets`.

export const SECRET_MASK = '***';

/** Matches the character with this hexadecimal `code` as a percent escape at any nesting depth, a character reference or a JSON escape. */
const matchEscaped = (code: string, entity: string) =>
  String.raw`%(?:25)*${code}|&#0*${parseInt(code, 16)};|&#x0*${code};|&${entity};|\\u00${code}`;

const ESCAPED_SLASH = matchEscaped('2f', 'sol');
const SLASH = String.raw`(?:[\\/]|${ESCAPED_SLASH})`;
const COLON = `(?::|${matchEscaped('3a', 'colon')})`;
const AT_SIGN = `(?:@|${matchEscaped('40', 'commat')})`;

// The URL parser removes tabs and line breaks, and needs no slash after a special scheme.
// Every repetition is bounded, so that matching takes linear time.
const AUTHORITY_START = String.raw`(?:${SLASH}[\t\r\n]{0,8}${SLASH}|\b(?:https?|ftp|wss?)${COLON}${SLASH}?)`;
const USER_NAME = String.raw`(?:(?!${ESCAPED_SLASH})[^ \\/?#:"<>[]){0,2048}?`;
/** What follows the colon of a host with a port, or of a drive letter. */
const PORT = String.raw`${SLASH}|(?:\d{1,5}|\$?\{[^{}]{0,64}\}|\{\{[^{}]{0,64}\}\}|\$\w{1,64})(?:[ ?#"'<>)]|${SLASH})`;
/** The second alternative also matches the `/`, `?` or `#` that makes such a URL invalid. */
const PASSWORD = String.raw`(?:[^\s\\/?#]{0,4096}(?=@[^\s"'<>@]{0,256}(?:[\s\\/?#"'<>)]|$))|[^"<>@]{0,256}?)`;
const USER_INFORMATION = new RegExp(
  `(${AUTHORITY_START})(?:(${USER_NAME})(${COLON})(?!${PORT})(${PASSWORD})|(${USER_NAME}))(?=${AT_SIGN})`,
  'gi',
);
const HAS_AT_SIGN = new RegExp(AT_SIGN, 'i');

const ESCAPED_SEPARATOR = String.raw`(?:%(?:25)*|\\u00)(?:3f|26|23)`;
const EQUALS_SIGN = `(?:=|${matchEscaped('3d', 'equals')})`;
/** Percent escapes and Markdown's backslash escapes are part of a name. */
const NAME_CHARACTER = String.raw`(?!${ESCAPED_SEPARATOR}|${EQUALS_SIGN})[\w.[\]%\\-]`;
/** Matches the separator, the name and `=`, and captures the name. A value that is template code holds no secret. */
const PARAMETER_NAME = new RegExp(
  String.raw`(?:[?&#;]|${ESCAPED_SEPARATOR})((?:${NAME_CHARACTER}){1,192})${EQUALS_SIGN}(?!\$?\{)`,
  'gi',
);
/** An apostrophe between word characters is part of the value. Any other ends a string. */
const PARAMETER_VALUE = /[^\s&#"'`<>]*(?:\b'\b[^\s&#"'`<>]*){0,8}[^\s&#"'`<>),;\\]/y;

const decodeParameterName = (name: string) =>
  name.replace(/%(?:25)*([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

const SECRET_SUFFIX = /(?:token|passw(?:or)?d|secret|signature|credentials?|(?:api|access|private)key|sessionid)$/i;
const SECRET_WORDS = new Set(['key', 'pass', 'pwd', 'sig', 'auth', 'authorization', 'jwt', 'hmac']);
const TOKEN_PREFIX = /^(?:gh[pousr]_|github_pat_|gl[a-z]{2,4}-|xox[a-z]-|[sr]k[-_]|npm_|hf_|pypi-|eyJ)[\w.-]{6}/;

/** Whether the query parameter `name` holds a secret: `token`, `api_key`, `X-Amz-Signature`, but not `monkey`. */
export function isSecretParameter(name: string): boolean {
  const lastWord = name.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).findLast(Boolean) ?? '';
  return SECRET_SUFFIX.test(lastWord) || SECRET_WORDS.has(lastWord.toLowerCase());
}

/** Whether `userName` is an access token: it has an issuer's prefix, or is too long and too random for a login name. */
export function isAccessToken(userName: string): boolean {
  if (TOKEN_PREFIX.test(userName)) return true;
  if (!/^[\w+=~%-]{16,}$/.test(userName) || userName.includes('%40')) return false;
  return userName.length >= 32 || /\d[a-z]/i.test(userName) || userName.split(/[a-z][A-Z]/).length > 4;
}

function maskUserInformation(text: string): string {
  if (!HAS_AT_SIGN.test(text)) return text;
  return text.replace(
    USER_INFORMATION,
    (_, start: string, userName?: string, colon?: string, password?: string, bareUserName?: string) => {
      const name = userName ?? bareUserName!;
      return start + (isAccessToken(name) ? SECRET_MASK : name) + (colon ?? '') + (password ? SECRET_MASK : '');
    },
  );
}

function maskParameters(text: string): string {
  let [masked, copiedLength] = ['', 0];
  for (const match of text.matchAll(PARAMETER_NAME)) {
    if (match.index < copiedLength || !isSecretParameter(decodeParameterName(match[1]!))) continue;
    const valueStart = (PARAMETER_VALUE.lastIndex = match.index + match[0].length);
    if (!PARAMETER_VALUE.test(text)) continue;
    masked += text.slice(copiedLength, valueStart) + SECRET_MASK;
    copiedLength = PARAMETER_VALUE.lastIndex;
  }
  return masked + text.slice(copiedLength);
}

/**
 * Replaces each password, access token and secret parameter value in `text` with `***`. `text` is a URL, valid or not,
 * or any text that contains URLs. Mask before truncating or escaping: a truncated URL may have lost its `@`.
 */
export function maskSecrets(text: string): string {
  return /[@%&=\\]/.test(text) ? maskParameters(maskUserInformation(text)) : text;
}

export const containsSecret = (text: string): boolean => maskSecrets(text) !== text;
