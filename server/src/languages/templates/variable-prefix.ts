// Recognizes a link that is a variable followed by a literal path, such as `{{ base_path }}/images/a.png`.

const NAME = String.raw`\s*([$.@]?[\w.:>$-]+)[\s;]*`;
const VARIABLE = new RegExp(
  [
    String.raw`\{\{[{~-]?${NAME}[}~-]?\}\}`,
    String.raw`<%[=-]${NAME}-?%>`,
    String.raw`<\?(?:php\s+echo|=)${NAME}\?>`,
    String.raw`[$#@]?\{${NAME}\}`,
  ].join('|'),
  'y',
);
const LITERAL_PATH = /^[\w@.+-]*(?:\/[\w@.+-]+)+(?=$|\?)/;
/** A variable with such a name holds another site's URL, or the location of files that users upload. */
const REMOTE_NAME =
  /cdn|api|remote|s3|bucket|upload|media|storage|endpoint|external|server|host|origin|domain|repo|github|vendor/i;
/** The `url` of a list's item, as opposed to the site's. */
const ITEM_URL = /(?<!site|config|settings?|app|theme|params|data|meta|env)(?:\.|->)(?:url|href|link)$/i;
const MAX_LINK_LENGTH = 512;

/** Returns the literal path after the variables that start `link`, or `undefined` if it may not name a local file. */
export function findPathAfterVariable(link: string): string | undefined {
  if (link.length > MAX_LINK_LENGTH) return undefined;
  const text = link.replace(/^\{?`(.*)`\}?$/, '$1');
  let end = 0;
  for (VARIABLE.lastIndex = 0; ;) {
    const name = VARIABLE.exec(text)?.slice(1).find(Boolean);
    if (name === undefined) break;
    if (REMOTE_NAME.test(name) || ITEM_URL.test(name)) return undefined;
    end = VARIABLE.lastIndex;
  }
  return end === 0 ? undefined : LITERAL_PATH.exec(text.slice(end))?.[0];
}
