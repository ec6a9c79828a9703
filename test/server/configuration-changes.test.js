// A change to any file that a framework, a host or a route table read, saved or not, updates the sources that depend on it.
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { Checker } from '../../server/src/rules/checker.ts';
import { LinkService } from '../../server/src/service/link-service.ts';
import { listFiles } from '../../server/src/site/walk.ts';
import { createMemoryFileSystem } from '../support/memory-file-system.js';

const RUN_COUNT = Number(process.env.HREFLENS_RUNS ?? 25);
const SEED = Number(process.env.HREFLENS_SEED ?? 1);

const URLS = '/a/ /a /a.html /b/ /b/#one /a/#two /docs/a /docs/b#one /old /new/ /i.png /p/i.png /static/i.png'.split(
  ' ',
);
const ANCHORS = URLS.map((url) => `<a href="${url}"></a>`).join('\n');
const PAGE = `<!doctype html><html>${ANCHORS}<img src="/i.png"><img src="/static/i.png"></html>`;
const MARKDOWN = [...URLS, 'a.md#one', 'a.md#two', 'b.md', 'i.png'].map((url) => `[link](${url})`).join('\n');
const INDEX = [`---\ntitle: Index\n---\n${MARKDOWN}`];
const createMarkdownVariants = (...frontMatters) => [
  '---\ntitle: A\n---\n## One',
  '---\ntitle: A\n---\n## Two',
  ...frontMatters.map((frontMatter) => `---\n${frontMatter}\n---\n## One`),
];
const createManifest = (name) => [JSON.stringify({ dependencies: { [name]: '99' } }), '{}'];

/** Each file's possible contents; the first is the initial one. */
const PROJECTS = {
  MkDocs: {
    'mkdocs.yml': [
      'site_name: A',
      'site_name: A\nuse_directory_urls: false',
      'site_name: A\ndocs_dir: other',
      'plugins: [unknown]',
      ': [',
    ],
    'docs/index.md': INDEX,
    'docs/a.md': createMarkdownVariants(),
    'docs/b.md': createMarkdownVariants(),
    'docs/i.png': [''],
  },
  Hugo: {
    'hugo.toml': ['title = "A"', 'uglyURLs = true', 'baseURL = "https://example.com/p/"', 'staticDir = ["other"]'],
    'content/_index.md': INDEX,
    'content/a.md': createMarkdownVariants('slug: new', 'aliases: [/old]', 'draft: true', 'url: /b/'),
    'content/b.md': createMarkdownVariants(),
    'layouts/_default/single.html': [`${ANCHORS}{{ .Content }}`, '<p id="two">{{ .Content }}'],
    'static/i.png': [''],
  },
  Jekyll: {
    '_config.yml': [
      'title: A',
      'permalink: pretty',
      'baseurl: /p',
      'exclude: [a.md]',
      'plugins: [jekyll-redirect-from]',
    ],
    'index.md': INDEX,
    'a.md': createMarkdownVariants('permalink: /new/', 'redirect_from: /old', 'layout: page', 'published: false'),
    'b.md': createMarkdownVariants('permalink: /b/'),
    '_layouts/page.html': [`${ANCHORS}{{ content }}`, '<p id="two">{{ content }}'],
    'i.png': [''],
  },
  Docusaurus: {
    'package.json': createManifest('@docusaurus/core'),
    'docusaurus.config.js': ['/', '/p/'].map(
      (baseUrl) => `export default { baseUrl: '${baseUrl}', presets: ['classic'] };`,
    ),
    'docs/index.md': INDEX,
    'docs/a.md': createMarkdownVariants('slug: /new', 'id: b'),
    'docs/b.md': createMarkdownVariants(),
    'static/i.png': [''],
  },
  VitePress: {
    'package.json': createManifest('vitepress'),
    '.vitepress/config.js': [
      'export default {};',
      'export default { cleanUrls: true };',
      "export default { rewrites: { 'a.md': 'new/index.md' } };",
    ],
    'index.md': INDEX,
    'a.md': createMarkdownVariants(),
    'public/i.png': [''],
  },
  Next: {
    'package.json': createManifest('next'),
    'next.config.js': [
      'export default {};',
      "export default { redirects: () => [{ source: '/old', destination: '/a', permanent: true }] };",
    ],
    'app/page.jsx': [`export default <>${ANCHORS}</>;`],
    'app/a/page.jsx': ['', 'export default <p id="two" />;'],
    'app/docs/[name]/page.jsx': [''],
    'middleware.js': [undefined, 'export default () => {};'],
    'public/i.png': [''],
  },
  Vite: {
    'package.json': [...createManifest('vite'), '{"dependencies": {"vite": "8"}, "imports": {"#a/*": "./other/*"}}'],
    'vite.config.js': [
      "import { publicDir } from './paths.js'; export default { publicDir };",
      "export default { base: '/p/' };",
    ],
    'paths.js': ['public', 'other'].map((name) => `export const publicDir = '${name}';`),
    'tsconfig.json': ['public', 'other'].map((name) => `{"compilerOptions": {"paths": {"@/*": ["./${name}/*"]}}}`),
    'index.html': [PAGE],
    'src/main.js': ["import '@/i.png'; import '#a/i.png';"],
    'public/i.png': [''],
    'other/j.png': [''],
  },
  Django: {
    'manage.py': ["os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'settings')"],
    'settings.py': [
      "STATIC_URL = '/static/'",
      "STATIC_URL = '/p/'",
      "STATIC_URL = '/static/'\nSTATICFILES_DIRS = ['other']",
    ],
    'shop/templates/a.html': [
      `${PAGE}<img src="{% static 'i.png' %}"><img src="{% static 'j.png' %}">{% include 'b.html' %}`,
    ],
    'shop/templates/b.html': ['<img src="j.png">', '<base href="/static/">'],
    'shop/static/i.png': [''],
    'other/j.png': [''],
  },
  'hosting providers': {
    'index.html': [PAGE],
    'a.html': ['<!doctype html><p id="two">', '<!doctype html>'],
    _redirects: [undefined, '/old /a.html', '/old /gone.html', '/docs/* /a.html 200'],
    'netlify.toml': [undefined, '[[redirects]]\nfrom = "/b/"\nto = "/a"', '[build]\npublish = "docs"'],
    'vercel.json': [undefined, '{"cleanUrls": true}', '{"rewrites": [{"source": "/old", "destination": "/a.html"}]}'],
    '.htaccess': [undefined, 'DirectoryIndex a.html', 'Options +Indexes'],
    CNAME: [undefined, 'example.com'],
    'b/a.html': [''],
  },
};

const summarizeReport = ({ ok, broken, unchecked, problems }) => ({
  counts: [ok, broken, unchecked],
  messages: problems.filter(({ level }) => level === 'error' || level === 'warning').map(({ message }) => message),
});

function createService(files) {
  const service = new LinkService(createMemoryFileSystem(files));
  service.configure({ directories: [service.tree.getDirectoryNode('/w')], editorSettings: [] });
  return service;
}

function checkWithoutCache(files) {
  const service = createService(files);
  const checker = new Checker('warning');
  const sources = listFiles(service.workspace.sites, service.tree.getDirectoryNode('/w'));
  return new Map(sources.map((file) => [file.path, summarizeReport(checker.check(service.getDocument(file)))]));
}

function replayChanges(project, changes) {
  const initialEntries = Object.entries(project).map(([name, [text]]) => [`/w/${name}`, text]);
  const files = Object.fromEntries(initialEntries.filter(([, text]) => text !== undefined));
  const buffers = {};
  const { incrementalChecker: checker, tree } = createService(files);
  const reports = new Map();
  for (const { action, path, text } of [{}, ...changes]) {
    if (action === 'type' && path in files && text !== undefined) {
      buffers[path] = text;
      checker.setBuffer(tree.getFileNode(path), Buffer.from(text));
    } else if (action) {
      if (path in buffers && delete buffers[path]) checker.setBuffer(tree.getFileNode(path), undefined);
      const isDeletion = action === 'delete' || text === undefined;
      const isEdit = path in files && !isDeletion;
      if (isDeletion) delete files[path];
      else files[path] = text;
      // A directory of this file system exists only while it contains a file.
      const parentEvents = Array.from(path.matchAll(/(?<=.)\//g), ({ index }) => ({
        path: path.slice(0, index),
        isEdit: true,
      }));
      checker.applyFileEvents([{ path, isEdit }, ...parentEvents]);
    }
    for (let step = checker.step(); step; step = checker.step()) {
      if (step.kind === 'failed') throw step.error;
      if (step.report) reports.set(step.file.path, summarizeReport(step.report));
      else if (step.file) reports.delete(step.file.path);
    }
    assert.deepEqual(reports, checkWithoutCache({ ...files, ...buffers }));
  }
}

describe('the incremental checker equals a fresh check', () => {
  for (const [name, project] of Object.entries(PROJECTS)) {
    it(`after changes to the configuration and pages of ${name}`, async () => {
      const contents = Object.entries(project).flatMap(([file, texts]) =>
        texts.map((text) => ({ path: `/w/${file}`, text })),
      );
      const change = fc
        .tuple(fc.constantFrom('type', 'type', 'write', 'write', 'delete'), fc.constantFrom(...contents))
        .map(([action, content]) => ({ action, ...content }));
      const property = fc.property(fc.array(change, { minLength: 1, maxLength: 10 }), (changes) =>
        replayChanges(project, changes),
      );
      await fc.assert(property, { seed: SEED, numRuns: RUN_COUNT, includeErrorInReport: true });
    });
  }
});
