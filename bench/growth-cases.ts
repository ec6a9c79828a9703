// Workspaces in which two quantities grow together, so that an algorithm that takes their product shows as 100x.

export interface GrowthCase {
  name: string;
  /** The larger size. */
  size: number;
  createFiles: (size: number) => Record<string, string>;
  /** Commands to run before the measurement. `hreflens` stands for the built command. */
  setUp?: string[][];
  /** The arguments of `hreflens`; `check` by default. */
  args?: string[];
}

const createRange = (count: number) => Array.from({ length: count }, (_, index) => index);
const joinLines = (count: number, createLine: (index: number) => string) =>
  createRange(count).map(createLine).join('\n');
const createEach = (count: number, createFile: (index: number) => [string, string][]) =>
  Object.fromEntries(createRange(count).flatMap(createFile));
const createPage = (body: string) => `<!doctype html><html><title>Page</title>\n${body}\n</html>\n`;

/** Pages that each link to the next, and to `createLink(index)`. */
const createPages = (count: number, createLink: (index: number) => string) => ({
  'index.html': createPage('<a href="pages/p0.html">start</a>'),
  ...createEach(count, (index) => [
    [
      `pages/p${index}.html`,
      createPage(`<a href="p${(index + 1) % count}.html">next</a> <a href="${createLink(index)}">a</a>`),
    ],
  ]),
});

export const GROWTH_CASES: GrowthCase[] = [
  {
    name: 'Django apps, each with static files and ten templates',
    size: 500,
    createFiles: (size) => ({
      'manage.py': '',
      ...createEach(size, (app) => [
        [`app${app}/static/app${app}/logo.png`, ''],
        ...createRange(10).map((index): [string, string] => [
          `app${app}/templates/app${app}/t${index}.html`,
          `{% include "app${app}/t${(index + 1) % 10}.html" %}<img src="{% static 'app${app}/logo.png' %}"><a href="next/">a</a>`,
        ]),
      ]),
    }),
  },
  {
    name: '`ignore` and `exclude` globs, and twice as many pages',
    size: 2000,
    createFiles: (size) => ({
      'hreflens.json': JSON.stringify({
        ignore: createRange(size).map((index) => `/old/${index}/**`),
        exclude: createRange(size).map((index) => `drafts/${index}/**`),
      }),
      ...createPages(2 * size, (index) => `/old/${index % size}/a.html`),
    }),
  },
  {
    name: 'tracked files, and links into an ignored path',
    size: 16_000,
    createFiles: (size) => ({ '.gitignore': '/made/\n', ...createPages(size, (index) => `/made/${index}.png`) }),
    setUp: [
      ['git', 'init', '--quiet'],
      ['git', 'add', '.'],
    ],
  },
  {
    name: 'redirect rules, and twice as many pages',
    size: 2000,
    createFiles: (size) => ({
      'netlify.toml': '',
      _redirects: joinLines(size, (index) => `/old/${index} /pages/p${index}.html 301`),
      ...createPages(2 * size, (index) => `/old/${index % size}`),
    }),
  },
  {
    name: 'text fragments into one page, half of them missing',
    size: 20_000,
    createFiles: (size) => ({
      'long.html': createPage(joinLines(size, (index) => `<p>Sentence ${index} ends here.`)),
      'index.html': createPage(
        joinLines(
          size,
          (index) => `<a href="long.html#:~:text=Sentence%20${index}%20${index % 2 ? 'ends' : 'starts'}">a</a>`,
        ),
      ),
    }),
  },
  {
    name: 'mistyped links into one directory, with fixes',
    size: 10_000,
    createFiles: (size) => createPages(size, (index) => `q${index}.html`),
    args: ['check', '--format', 'json'],
  },
  {
    name: 'pages, and missing fragments, with fixes',
    size: 10_000,
    createFiles: (size) => createPages(size, (index) => `p${index}.html#gone-${index}`),
    args: ['check', '--format', 'json'],
  },
  {
    name: 'baseline entries',
    size: 10_000,
    createFiles: (size) => createPages(size, (index) => `/gone/${index}.png`),
    setUp: [['hreflens', 'check', '--update-baseline']],
  },
  {
    name: 'file-based routes, and links to them',
    size: 5000,
    createFiles: (size) => ({
      'package.json': '{"dependencies": {"next": "16"}}',
      ...createEach(size, (index) => [
        [`app/r${index}/[id]/page.tsx`, `export default () => <a href="/r${(index + 1) % size}/7">next</a>;`],
      ]),
    }),
  },
  {
    name: 'Markdown pages, and headings of one page',
    size: 5000,
    createFiles: (size) => ({
      'mkdocs.yml': 'site_name: Growth\n',
      'docs/index.md': joinLines(size, (index) => `## Topic ${index}\n\n## Notes\n`),
      ...createEach(size, (index) => [[`docs/p${index}.md`, `# Page\n[a](index.md#topic-${index}) [b](p0.md)\n`]]),
    }),
  },
  {
    name: 'images, and mentions of them, for `orphans`',
    size: 10_000,
    createFiles: (size) => ({
      'index.html': createPage('<script src="app.js"></script>'),
      'app.js': joinLines(size, (index) => `show('img/${index}/photo.png');`),
      ...createEach(size + 1, (index) => [[`img/${index}/photo.png`, '']]),
    }),
    args: ['orphans'],
  },
];
