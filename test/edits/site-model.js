// A generated site whose references are resolved by `URL` and the real file system, without the engine.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path/posix';

export const ORIGIN = 'https://example.com';
const SLOT = '\0';

/** `opening` is the first line of a file, and is not ASCII. */
const ENCODINGS = [
  { opening: '<!doctype html><html><title>café</title>', encode: (text) => Buffer.from(text) },
  { opening: '\ufeff<!doctype html><html><title>café</title>', encode: (text) => Buffer.from(text) },
  { opening: '<!doctype html><html><meta charset="iso-8859-1">café', encode: (text) => Buffer.from(text, 'latin1') },
  // The two bytes are a Hangul syllable in EUC-KR.
  { opening: '<!doctype html><html><meta charset="euc-kr">\xc7\xd1', encode: (text) => Buffer.from(text, 'latin1') },
  {
    opening: '\ufeff<!doctype html><html><title>café</title>',
    encode: (text) => Buffer.from(text, 'utf16le'),
    isWide: true,
  },
];
const ASCII = { encode: (text) => Buffer.from(text) };

/** Returns the files, and for each text file its encoding and its lines. A line has at most one slot, whose value may change. */
export function generateModel(random) {
  const directories = ['', 'docs/', 'docs/api/', 'blog/', 'img/'];
  const createNames = (count, createName) =>
    Array.from({ length: count }, (_, index) => random.pick(directories) + createName(index));
  const pages = ['index.html', 'docs/start.html', ...createNames(3, (index) => `page${index}.html`)];
  const programs = createNames(3, (index) => `program${index}.php`);
  const images = ['img/logo.png', 'docs/logo.png', ...createNames(2, (index) => `photo${index}.png`)];
  const formatUrl = (file, target, forms = ['relative', 'relative', 'root', 'absolute']) =>
    ({
      relative: path.relative(path.dirname(`/${file}`), `/${target}`),
      root: `/${target}`,
      absolute: `${ORIGIN}/${target}`,
    })[random.pick(forms)];
  const createLinks = (file) => [
    ...random.repeat(3, () => [
      'url',
      `<a href="${SLOT}">x</a>`,
      `${formatUrl(file, random.pick(pages))}#part${random.nextInteger(2)}`,
    ]),
    ...random.repeat(2, () => ['url', `<img src="${SLOT}">`, formatUrl(file, random.pick(images))]),
  ];
  const texts = {};
  for (const page of pages) {
    const encoding = random.pick(ENCODINGS);
    const handler = [
      'url',
      `<p onclick="show('${SLOT}')">`,
      formatUrl(page, random.pick(images), ['relative', 'root']),
    ];
    const ids = [0, 1].map((index) => ['id', `<h2 id="${SLOT}">`, `part${index}`]);
    const lines = [
      [undefined, encoding.opening],
      ...ids,
      ['url', `<a href="${SLOT}">`, '#part0'],
      ...createLinks(page),
      handler,
    ];
    texts[page] = { encoding, lines };
  }
  for (const program of programs) {
    const include = ['include', `<?php include '${SLOT}'; ?>`, formatUrl(program, 'inc/nav.php', ['relative'])];
    texts[program] = { encoding: ASCII, lines: [[undefined, '<!doctype html><html>'], include] };
  }
  texts['inc/nav.php'] = { encoding: ASCII, lines: createLinks(programs[0]), isPartial: true };
  texts['team.json'] = { encoding: ASCII, lines: [['url', `{"photo": "${SLOT}"}`, `/${random.pick(images)}`]] };
  texts['deploy.sh'] = { encoding: ASCII, lines: [['url', `cp ${SLOT} out/`, random.pick(images)]] };

  const files = {
    'hreflens.json': JSON.stringify({ root: '.', url: `${ORIGIN}/`, host: 'static' }),
    ...Object.fromEntries(images.map((image) => [image, ''])),
    'blog/alias.html': { linksTo: path.relative('/blog', `/${random.pick(pages)}`) },
    'blog/manual': { linksTo: '../docs' },
  };
  for (const [name, text] of Object.entries(texts)) {
    text.lineBreak = random.pick(['\n', '\r\n']);
    files[name] = text.encoding.encode(
      text.lines.map(([, line, value]) => line.replace(SLOT, value)).join(text.lineBreak),
    );
  }
  return { files, texts };
}

const getInode = (file) => fs.statSync(file, { throwIfNoEntry: false })?.ino;

/** Yields every path by which a file is reached. `viewKey` identifies the symbolic links on the way. */
function* listPaths(directory, prefix = '', viewKey = '') {
  for (const entry of fs.readdirSync(path.join(directory, prefix), { withFileTypes: true })) {
    const name = path.join(prefix, entry.name);
    const file = path.join(directory, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    assert.ok(stats, `the symbolic link ${name} dangles`);
    // A symbolic link is created anew when it is retargeted, so its type identifies it.
    const key = entry.isSymbolicLink() ? `${viewKey} ${stats.isDirectory() ? 'directory' : 'file'}` : viewKey;
    if (stats.isFile()) yield { name, inode: stats.ino, viewKey: key };
    else if (viewKey === '' || !entry.isSymbolicLink()) yield* listPaths(directory, name, key);
  }
}

/** Files are identified by their inode, which neither a move nor an edit changes. */
export class SiteModel {
  #directory;
  #texts;

  constructor(directory, texts) {
    this.#directory = directory;
    this.#texts = new Map(Object.entries(texts).map(([name, text]) => [getInode(path.join(directory, name)), text]));
  }

  /** Returns the value of each line's slot, and asserts that no byte outside the slots has changed. */
  readSlots(name) {
    const file = path.join(this.#directory, name);
    const { encoding, lines, lineBreak } = this.#texts.get(getInode(file));
    const template = encoding
      .encode(lines.map(([, line]) => line).join(lineBreak))
      .toString(encoding.isWide ? 'utf16le' : 'latin1');
    const pattern = new RegExp(`^${template.split(SLOT).map(RegExp.escape).join('([\\w./:#%-]*)')}$`);
    const values = pattern.exec(fs.readFileSync(file, encoding.isWide ? 'utf16le' : 'latin1'))?.slice(1);
    assert.ok(values, `bytes outside the references of ${name} changed`);
    return lines.map(([kind]) => ({ kind, value: kind && values.shift() }));
  }

  /** Maps each reference, from each of its bases, to its `location` as `path:line` and its `target`, if it has one. */
  resolveReferences() {
    const paths = [...listPaths(this.#directory)].filter(({ inode }) => this.#texts.has(inode));
    const references = new Map();
    const addReferences = (name, base, viewKey) => {
      const file = fs.realpathSync(path.join(this.#directory, name));
      for (const [index, { kind, value }] of this.readSlots(name).entries()) {
        if (kind !== 'url' && kind !== 'include') continue;
        // PHP resolves an include against the real path.
        const url = new URL(value, `${ORIGIN}/${kind === 'include' ? path.relative(this.#directory, file) : base}`);
        const target = this.#identifyTarget(url);
        references.set(`${getInode(file)} ${index} ${viewKey}`, {
          location: `${file}:${index}`,
          target,
          description: `${value} in ${name} from ${base}`,
        });
        if (kind === 'include' && target && viewKey === '') {
          addReferences(url.pathname.slice(1), name, `${getInode(file)}`);
        }
      }
    };
    for (const { name, inode, viewKey } of paths) {
      if (!this.#texts.get(inode).isPartial) addReferences(name, name, viewKey);
    }
    return references;
  }

  #identifyTarget({ pathname, hash }) {
    const inode = getInode(path.join(this.#directory, pathname));
    if (inode === undefined || hash === '') return inode;
    const index = this.readSlots(pathname).findIndex(({ kind, value }) => kind === 'id' && `#${value}` === hash);
    return index < 0 ? undefined : `${inode}#${index}`;
  }
}
