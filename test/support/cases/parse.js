// Reads the format that test/cases/README.md describes.

const FILE_OPTION = / (latin1|utf-16le|bom|crlf)$/;
const MARK = / +([◀▶]) /;

/** `a b.html latin1 crlf` is a path and its options. */
export function splitOptions(heading, options = []) {
  const match = FILE_OPTION.exec(heading);
  return match ? splitOptions(heading.slice(0, match.index), [match[1], ...options]) : { path: heading, options };
}

export const getEncoding = (options) => ['latin1', 'utf-16le'].find((name) => options.includes(name)) ?? 'utf-8';

export function encodeLines(lines, options = []) {
  const encoding = getEncoding(options);
  const lineEnd = options.includes('crlf') ? '\r\n' : '\n';
  const bom = options.includes('bom') || encoding === 'utf-16le' ? '\ufeff' : '';
  return Buffer.from(bom + lines.map((line) => line + lineEnd).join(''), encoding);
}

/** Cuts `lines` before each that matches `heading`. What precedes the first is dropped, as are final empty lines. */
function splitSections(lines, heading) {
  const found = [];
  for (const line of lines) {
    if (heading.test(line)) found.push({ sign: line.slice(0, 3), title: line.slice(4), lines: [] });
    else found.at(-1)?.lines.push(line);
  }
  for (const section of found) while (section.lines.at(-1) === '') section.lines.pop();
  return found;
}

function parseFile({ title, lines }) {
  const [linkPath, linksTo] = title.split(' -> ');
  if (linksTo !== undefined) return { path: linkPath, linksTo, marks: [] };
  const { path, options } = splitOptions(title);
  const pieces = lines.map((line) => line.split(MARK));
  const marks = pieces.flatMap(([, ...rest], index) =>
    Array.from({ length: rest.length / 2 }, (_, nth) => ({
      file: path,
      line: index + 1,
      sign: rest[2 * nth],
      words: rest[2 * nth + 1].split(' '),
    })),
  );
  const texts = pieces.map(([text]) => text);
  return { path, bytes: encodeLines(texts, options), encoding: getEncoding(options), marks };
}

function parseStep({ title, lines }) {
  const [verb] = title.split(' ', 1);
  return { verb, argument: title.slice(verb.length + 1), lines };
}

export function parseCases(text) {
  return splitSections(text.split('\n'), /^=== /).map(({ title, lines }) => {
    const parts = splitSections(lines, /^(?:---|>>>) /);
    return {
      name: title.trim(),
      files: parts.filter(({ sign }) => sign === '---').map(parseFile),
      steps: parts.filter(({ sign }) => sign === '>>>').map(parseStep),
    };
  });
}
