// Each scenario has `createFiles(size)`, and `prepare`, which returns the function whose work is counted.
import assert from 'node:assert/strict';
import { openCallSelection } from '../../server/src/api/call.ts';
import { planMove } from '../../server/src/api/index.ts';
import { nodeFileSystem } from '../../server/src/node/file-system.ts';
import { FileEventQueue } from '../../server/src/service/editor/file-events.ts';
import { LinkService } from '../../server/src/service/link-service.ts';
import { checkSources } from '../../server/src/service/check.ts';
import { planBaselineUpdate } from '../../server/src/service/baseline/plan-update.ts';
import { listOrphans } from '../../server/src/service/list-orphans.ts';
import { planMigration } from '../../server/src/service/plan-migration.ts';

const repeat = (count, create) => Array.from({ length: count }, (_, index) => create(index));
const createEach = (count, create) => Object.assign({}, ...repeat(count, create));
const createPage = (body = '') => `<!doctype html><html>${body}</html>`;
const createManifest = (...names) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '99'])) });

const createDjangoApps = (size) => ({
  'manage.py': "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'settings')",
  'settings.py': "STATIC_URL = '/static/'",
  'templates/base.html': createPage("{% include 'app0/t0.html' %}"),
  ...createEach(size, (app) => ({
    [`app${app}/static/app${app}/a.css`]: 'a { background: url(b.png) }',
    [`app${app}/static/app${app}/b.png`]: '',
    ...createEach(3, (index) => ({
      [`app${app}/templates/app${app}/t${index}.html`]: `{% extends 'base.html' %}
        {% include 'app${app}/t${(index + 1) % 3}.html' %}{% include 'app${(app + 1) % size}/t${index}.html' %}
        <link rel="stylesheet" href="{% static 'app${app}/a.css' %}"><img src="{% static 'app${app}/gone${index}.png' %}">
        <img src="/static/app${app}/b.png"><img src="/static/app${app}/gone.png"><a href="/page${app}/"><a href="next/">`,
    })),
  })),
});

const createIncludingPages = (size) => ({
  'index.html': createPage('<img src="/logo.png">'),
  'logo.png': '',
  'parts/all.html': repeat(size / 2, (index) => `<!--#include virtual="/parts/p${index}.html" -->`).join(''),
  ...createEach(size / 2, (index) => ({
    [`parts/p${index}.html`]: `<img src="../logo.png"><a href="gone${index}.html">`,
  })),
  ...createEach(2 * size, (index) => ({
    [`d${index % 4}/p${index}.html`]: createPage('<!--#include virtual="/parts/all.html" --><a href="/index.html">'),
  })),
});

const createMarkdownPages = (directory, size, createLinks) =>
  createEach(2 * size, (index) => ({
    [`${directory}/s${index % 4}/p${index}.md`]: `---\ntitle: Page ${index}\ntags: [t${index}]\naliases: [/old${index}/]\n---\n## Usage\n${createLinks(index)}`,
  }));

const createMkDocsSite = (size) => ({
  'mkdocs.yml': 'site_name: Site',
  'docs/index.md': '# Index',
  ...createMarkdownPages(
    'docs',
    size,
    (index) => `[a](../s0/p0.md#usage) [b](gone${index}.md) [c](../index.md) [d](/s0/p0/)`,
  ),
});

const createHugoSite = (size) => ({
  'hugo.toml': 'baseURL = "https://example.com/"',
  'layouts/_default/single.html': '{{ .Content }}',
  ...createMarkdownPages(
    'content',
    size,
    (index) => `[a]({{< ref "p${index + 1}.md#usage" >}}) [b](/gone${index}/) [c](/s0/p0/#usage) [d](/old${index}/)`,
  ),
});

const createJekyllSite = (size) => ({
  '_config.yml': 'title: Site',
  'index.md': '---\n---\n',
  ...createEach(2 * size, (index) => ({
    [`_posts/2020-01-01-p${index}.md`]: `---\ntitle: Post\n---\n[a]({% post_url 2020-01-01-p${index + 1} %}) [b](/gone${index}/) ![c](/img/${index}.png) [d](/)`,
  })),
});

const createNextApplication = (size) => ({
  'package.json': createManifest('next'),
  ...createEach(size, (index) => ({
    [`app/r${index}/page.tsx`]: `export default <><a href="/r0" /><a href="/r${index}/abc" /><a href="/gone${index}" /></>;`,
    [`app/r${index}/[id]/page.tsx`]: '',
  })),
});

const createStaticSite = (size) => ({
  'index.html': createPage(
    '<p id="top-level"><img src="/logo.png"><script src="app.js"></script><script>let a;</script>',
  ),
  'logo.png': '',
  'app.js': '',
  ...createEach(2 * size, (index) => ({
    [`d${index % 4}/p${index}.html`]: createPage(
      '<a href="/index.html#top-level"><a href="/index.html#gone"><img src="../logo.png">',
    ),
  })),
});

/** The work of `check`. `detail` is `full` to include the fixes. */
const defineCheck = (createFiles, { detail = 'none', ...options } = {}) => ({
  createFiles,
  prepare: (cwd) => async () => {
    const run = checkSources(await openCallSelection({ cwd }, {}), { level: 'warning', detail });
    assert.ok(Array.from(run.results) && run.getOutcome().summary.links > 0);
  },
  ...options,
});

const defineMove = (createFiles, from, to) => ({ createFiles, prepare: (cwd) => () => planMove({ cwd, from, to }) });

const defineOperation = (createFiles, operate) => ({
  createFiles,
  prepare: (cwd) => async () => operate(await openCallSelection({ cwd }, { access: 'edit' })),
});

function finishWork({ incrementalChecker }) {
  for (let step = incrementalChecker.step(); step; step = incrementalChecker.step()) {
    assert.notEqual(step.kind, 'failed');
  }
}

function startSession(directory) {
  const service = new LinkService(nodeFileSystem);
  service.configure({ directories: [service.tree.getDirectoryNode(directory)], editorSettings: [] });
  finishWork(service);
  return service;
}

/** The work from a keystroke at the end of the file `name` to current diagnostics for the whole workspace. */
const defineEdit = (createFiles, name) => ({
  createFiles,
  isConstant: true,
  prepare(directory, size) {
    const service = startSession(directory);
    const typeText = (suffix) => {
      const text = Buffer.from(createFiles(size)[name] + suffix);
      service.incrementalChecker.setBuffer(service.tree.getFileNode(`${directory}/${name}`), text);
      finishWork(service);
    };
    typeText('\n');
    return () => typeText('\n// text');
  },
});

export const SCENARIOS = {
  'Django apps with static directories and templates that include one another': defineCheck(createDjangoApps),
  'partials that many pages include': defineCheck(createIncludingPages),
  'ignore, exclude and .gitignore globs': defineCheck((size) => ({
    'hreflens.json': JSON.stringify({
      ignore: repeat(2 * size, (index) => `/gone${index}/**`),
      exclude: repeat(2 * size, (index) => `**/skip${index}/**`),
    }),
    '.gitignore': repeat(size, (index) => `tmp${index}/\n*.x${index}`).join('\n'),
    ...createEach(2 * size, (index) => ({
      [`d/p${index}.html`]: createPage(`<a href="/gone${index}/a.html"><a href="p${index}.html">`),
    })),
  })),
  'tracked files and links into an ignored path': defineCheck(
    (size) => ({
      '.gitignore': 'built/',
      'index.html': createPage(repeat(4 * size, (index) => `<img src="built/${index}.png">`).join('')),
      ...createEach(4 * size, (index) => ({ [`img/${index}.png`]: '' })),
    }),
    { isTracked: true },
  ),
  'redirect rules and pages': defineCheck((size) => ({
    _redirects: repeat(2 * size, (index) => `/old${index} /p${index}.html\n/blog${index}/* /p${index}.html`).join('\n'),
    ...createEach(2 * size, (index) => ({
      [`p${index}.html`]: createPage(`<a href="/old${index}"><a href="/blog${index}/a"><a href="/p${index}.html">`),
    })),
  })),
  'aliases, packages and scripts': defineCheck((size) => ({
    'package.json': createManifest('vite', ...repeat(size, (index) => `package${index}`)),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { paths: createEach(size, (index) => ({ [`@m${index}/*`]: [`./src/m${index}/*`] })) },
    }),
    'index.html': createPage(),
    ...createEach(size, (index) => ({
      [`src/m${index}/a.ts`]: `import '@m${(index + 1) % size}/a'; import 'package${index}/a.css'; import './gone.css';`,
    })),
  })),
  'packages of a monorepo': defineCheck((size) => ({
    'package.json': '{"workspaces": ["packages/*"]}',
    ...createEach(size, (index) => ({
      [`packages/p${index}/package.json`]: createManifest('vite'),
      [`packages/p${index}/index.html`]: createPage('<img src="/gone.png">'),
      [`packages/p${index}/src/a.vue`]: `<template><img src="p${index}/logo.png"><img src="gone/logo.png"></template>`,
      [`packages/p${index}/public/p${index}/logo.png`]: '',
    })),
  })),
  'missing files in one large directory of a project': defineCheck((size) => ({
    'package.json': createManifest('@11ty/eleventy'),
    '.gitignore': 'out/',
    'index.html': createPage(),
    ...createEach(8 * size, (index) => ({
      [`d/p${index}.html`]: createPage(
        `<link rel="stylesheet" href="css/${index}.css"><link rel="stylesheet" href="${index}.css"><a href="index.html"><img src="/out/${index}.png">`,
      ),
    })),
  })),
  // Suggestions compare every name while there are only a few hundred, so even the smaller site has more.
  'suggestions for missing files and ids': defineCheck(
    (size) => ({
      'index.html': createPage(
        repeat(2 * size, (index) => `<a href="pgae-${index}.png"><a href="ids.html#sectoin-${index}">`).join(''),
      ),
      'ids.html': createPage(repeat(16 * size, (index) => `<p id="section-${index}">`).join('')),
      ...createEach(16 * size, (index) => ({ [`page-${index}.png`]: '' })),
    }),
    { detail: 'full' },
  ),
  'equal headings and reference definitions': defineCheck((size) => ({
    'README.md': repeat(
      8 * size,
      (index) => `## Same\n[a](#same-${index}) [r${index}]\n\n[r${index}]: #gone-${index}\n`,
    ).join('\n'),
  })),
  'MkDocs pages': defineCheck(createMkDocsSite),
  'Hugo pages': defineCheck(createHugoSite),
  'Jekyll posts': defineCheck(createJekyllSite),
  'file-based routes': defineCheck(createNextApplication),
  'a move of a directory of pages': defineMove(createStaticSite, 'd0', 'moved/d0'),
  'a move of a directory of Markdown pages': defineMove(createMkDocsSite, 'docs/s0', 'docs/moved'),
  'a move of many mentioned files': defineMove(
    (size) => ({
      'index.html': createPage(),
      ...createEach(2 * size, (index) => ({
        [`img/${index}/logo.png`]: '',
        [`data/${index}.json`]: `["/img/${index}/logo.png"]`,
      })),
    }),
    'img',
    'images',
  ),

  'orphans among mentioned files and computed paths': defineOperation(
    (size) => ({
      'index.html': createPage(),
      ...createEach(2 * size, (index) => ({
        [`img/${index}/logo.png`]: '',
        [`unused/${index}.png`]: '',
        [`src/${index}.js`]: `load('/img/${index}/logo.png'); load('/icons${index}/' + name);`,
      })),
    }),
    (selection) => assert.ok(listOrphans(selection).length > 0),
  ),
  'a baseline': defineOperation(createStaticSite, (selection) => planBaselineUpdate(selection, 'warning')),
  'a migration': defineOperation(
    (size) => ({ ...createStaticSite(size), 'hreflens.json': '{"url": "https://example.com/"}' }),
    (selection) => planMigration(selection, { from: 'https://example.com/', to: 'https://example.org/docs/' }),
  ),

  'the first index of Django apps': {
    createFiles: createDjangoApps,
    prepare: (directory) => () => startSession(directory),
  },
  'files that are copied into a large directory': {
    createFiles: (size) => ({
      'index.html': createPage('<img src="img/new-0.png">'),
      ...createEach(10 * size, (index) => ({ [`img/${index}.png`]: '' })),
    }),
    prepare(directory, size, writeFiles) {
      const service = startSession(directory);
      const queue = new FileEventQueue(service);
      const files = createEach(10 * size, (index) => ({ [`img/new-${index}.png`]: '' }));
      writeFiles(files);
      for (const name of Object.keys(files)) queue.add({ path: `${directory}/${name}`, isEdit: false });
      return () => {
        while (!queue.isEmpty) queue.applyBatch();
        finishWork(service);
      };
    },
  },
  'an edit to a page that all others link to': defineEdit(createStaticSite, 'index.html'),
  'an edit to a page that includes partials': defineEdit(createIncludingPages, 'd1/p5.html'),
  'an edit to the layout of all templates': defineEdit(createDjangoApps, 'templates/base.html'),
  'an edit to the body of a MkDocs page': defineEdit(createMkDocsSite, 'docs/s0/p0.md'),
  'an edit to the body of a Hugo page': defineEdit(createHugoSite, 'content/s0/p0.md'),
  'an edit to the body of a Jekyll post': defineEdit(createJekyllSite, '_posts/2020-01-01-p1.md'),
  'an edit to a route': defineEdit(createNextApplication, 'app/r0/page.tsx'),
};
