// A plain web server such as nginx, Apache or S3, with what Apache reads in `.htaccess` files.
import type { ProjectFiles } from '../../fs/project-files.ts';
import { Directory, type File } from '../../fs/tree.ts';
import { isAsset } from '../../url/content-types.ts';
import { createRegexPattern, escapeRegex } from '../patterns/path-pattern.ts';
import type { HostingContext, HostingProvider } from '../provider.ts';
import { REWRITE_STATUS, type RedirectRule } from '../redirect-rule.ts';
import { tokenizeLines } from '../source-spans.ts';
import { ASSUMED_URL_STYLE, CLEAN_URL_STYLE, LISTING_INDEX, PLAIN_URL_STYLE, type UrlStyle } from '../url-style.ts';

const ACCESS_FILE = '.htaccess';
const ROUTING_DIRECTIVE = /^(?:rewriterule|redirect\w*|fallbackresource)$/;

/** Each directive as its name in lower case, then its arguments. */
function readDirectives(file: File | undefined, files: ProjectFiles): [name: string, ...operands: string[]][] {
  return tokenizeLines(files.readText(file)).map(([name, ...operands]) => [
    name!.value.toLowerCase(),
    ...operands.map(({ value }) => value.replace(/^"(.*)"$/, '$1')),
  ]);
}

/** The `.htaccess` files that apply to `directory`, outermost first. */
const listAccessFiles = (directory: Directory, root: Directory) =>
  [...directory.getAncestors().take(root.contains(directory) ? directory.depth - root.depth + 1 : 1)]
    .flatMap((ancestor) => ancestor.peek(ACCESS_FILE) ?? [])
    .reverse();

/** Applies one `Options` directive to the state of `option`. Operands with no sign replace all earlier options. */
function applyOptions(operands: string[], option: string, isEnabled: boolean): boolean {
  const names = operands.map((operand) => operand.toLowerCase());
  if (names.some((name) => /^[+-]/.test(name))) {
    return names.includes(`+${option}`) || (isEnabled && !names.includes(`-${option}`));
  }
  return names.includes(option) || (names.includes('all') && option !== 'multiviews');
}

/** Conditions, flags and server variables are not evaluated, so each rule only may apply. */
function readRules(file: File | undefined, files: ProjectFiles): RedirectRule[] {
  return readDirectives(file, files).flatMap(([name, ...operands]): RedirectRule[] => {
    if (!ROUTING_DIRECTIVE.test(name)) return [];
    const isRewrite = name === 'rewriterule';
    const isPrefix = !isRewrite && name !== 'redirectmatch';
    const [source, target] = isRewrite ? operands : operands.slice(-2);
    if (!source || !target || target === '-' || (isPrefix && !source.startsWith('/'))) return [];
    // A rule that only changes the scheme or the host name keeps the path.
    if (isRewrite && /^\w+:\/\/[^/]*(?:\/?\$1|%\{REQUEST_URI\})$/.test(target) && !/\w/.test(source)) return [];
    // A RewriteRule sees the path without its leading slash.
    const rewriteRegex = source.replace(/^(?:\^(?:\/\??)?)?/, (anchor) => (anchor ? '^/' : '^/.*?'));
    const prefixRegex = `^${escapeRegex(source)}(${source.endsWith('/') ? '.*' : '/.*|'})$`;
    const redirectRegex = isPrefix ? prefixRegex : source;
    const regex = isRewrite ? rewriteRegex : redirectRegex;
    const isSupported = !/%[{\d]/.test(target) && !source.startsWith('!');
    return [
      {
        pattern: createRegexPattern(source.startsWith('!') ? '^/' : regex, /\bNC\b/i.test(operands[2] ?? '')),
        destination: isSupported ? target + (isPrefix ? '$1' : '') : undefined,
        status: isRewrite && !/\bR\b/.test(operands[2] ?? '') ? REWRITE_STATUS : 302,
        isForced: false,
        isConditional: true,
        file: file!,
      },
    ];
  });
}

function readConfig({ root, files, cleanUrls }: HostingContext, defaultUrlStyle: UrlStyle) {
  const accessFile = root.peek(ACCESS_FILE);
  const hasMultiViews = readDirectives(accessFile, files)
    .filter(([name]) => name === 'options')
    .reduce((isEnabled, [, ...operands]) => applyOptions(operands, 'multiviews', isEnabled), false);
  const statedUrlStyle = cleanUrls === false ? PLAIN_URL_STYLE : CLEAN_URL_STYLE;
  return {
    urlStyle: cleanUrls !== undefined || hasMultiViews ? statedUrlStyle : defaultUrlStyle,
    rules: readRules(accessFile, files),
  };
}

export const staticServer: HostingProvider = {
  id: 'static',
  reservedSegments: ['cgi-bin', 'cdn-cgi'],
  readConfig: (context) => readConfig(context, PLAIN_URL_STYLE),

  getIndexNames(directory, defaultNames, { root, files }) {
    let indexNames = defaultNames;
    let hasListing = false;
    for (const file of listAccessFiles(directory, root)) {
      const directives = readDirectives(file, files);
      // The directives of one file add up, and replace what is inherited.
      const ownNames = directives.flatMap(([name, ...operands]) => (name === 'directoryindex' ? operands : []));
      if (ownNames.length > 0) indexNames = ownNames;
      for (const [name, ...operands] of directives) {
        if (name === 'options') hasListing = applyOptions(operands, 'indexes', hasListing);
      }
    }
    // A name with a slash is a script that answers for the directory, much as a listing does.
    return hasListing || indexNames.some((name) => name.includes('/')) ? [...indexNames, LISTING_INDEX] : indexNames;
  },

  /** The rules of a subdirectory's `.htaccess` are not read. */
  explainMissingFile(directory, segments, { root, files }) {
    if (isAsset(segments.at(-1)!)) return undefined;
    let innermost = directory;
    for (const segment of segments) {
      const entry = innermost.entries.get(segment);
      if (!(entry instanceof Directory)) break;
      innermost = entry;
    }
    const file = listAccessFiles(innermost, root).find(
      (candidate) =>
        candidate.parent !== root && readDirectives(candidate, files).some(([name]) => ROUTING_DIRECTIVE.test(name)),
    );
    return file && { code: 'conditional-rule', data: { file: file.name } };
  },
};

export const unknownProvider: HostingProvider = {
  ...staticServer,
  id: undefined,
  reservedSegments: [...staticServer.reservedSegments, '.netlify', '_vercel', '__'],
  readConfig: (context) => readConfig(context, ASSUMED_URL_STYLE),
};
