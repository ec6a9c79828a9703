// `hreflens check` on the Markdown sources of a site, beside lychee.
import fs from 'node:fs';
import path from 'node:path';
import { createTemporaryDirectory, flush, writeFile } from '../files.ts';
import { measureCheck } from '../hreflens.ts';
import { formatCount, formatMegabytes, printComparisons, printProgress, type Comparison } from '../markdown.ts';
import { findPeers, measurePeer, type InstalledPeer } from '../peers.ts';
import { interleave, type Trial } from '../sampling.ts';
import type { Context } from '../suite.ts';

const PAGE_COUNT = 800;
const SECTIONS_PER_PAGE = 6;
const PAGES_PER_DIRECTORY = 40;
const PROSE =
  'A paragraph of *ordinary* length, with `code` that is no link, and enough words to fill a line or two of the page.\n';

/** Each generator's configuration file, and the directory of its content. */
const GENERATORS = {
  MkDocs: { files: { 'mkdocs.yml': 'site_name: Benchmark\n' }, contentDirectory: 'docs' },
  Docusaurus: {
    files: {
      'package.json': '{"dependencies": {"@docusaurus/core": "3"}}',
      'docusaurus.config.js': "export default { presets: ['classic'] };",
    },
    contentDirectory: 'docs',
  },
};

const getPagePath = (page: number) => `part-${Math.floor(page / PAGES_PER_DIRECTORY)}/page-${page}.md`;

function createPage(page: number): string {
  const sections = Array.from({ length: SECTIONS_PER_PAGE }, (_, section) => {
    const link = `[More](../${getPagePath((page + 1 + section * 101) % PAGE_COUNT)}#section-${section})`;
    return `## Section ${section}\n\n${PROSE.repeat(2)}${link}\n\n- ${PROSE}- ${PROSE}\n\`\`\`js\nrun('[a](b.md)');\n\`\`\`\n`;
  });
  return `---\ntitle: Page ${page}\n---\n\n${sections.join('\n')}`;
}

async function compareWithLychee(
  name: string,
  root: string,
  lychee: InstalledPeer | undefined,
  context: Context,
): Promise<Comparison> {
  printProgress(`markdown: ${name}`);
  const trials: Record<string, Trial> = { hreflens: () => measureCheck(root) };
  const options = ['--offline', '--include-fragments', '--no-progress', `--root-dir=${root}`];
  const args = () => [...options, `${root}/**/*.md`, `${root}/**/*.mdx`];
  if (lychee) trials.lychee = () => measurePeer({ ...lychee, args }, root);
  const samples = await interleave(context.runs, trials);
  context.scorecard.record('markdownSources', name, samples.hreflens!, samples.lychee);
  const pages = fs.globSync('**/*.{md,mdx}', { cwd: root });
  const byteCount = pages.reduce((sum, page) => sum + fs.statSync(path.join(root, page)).size, 0);
  return {
    work: `${name} (${formatCount(pages.length)} pages, ${formatMegabytes(byteCount)})`,
    samples,
    reference: 'hreflens',
  };
}

/** BENCH_MARKDOWN_SITES lists the content directories of real sites, separated as in PATH. */
export async function runMarkdownSuite(context: Context): Promise<void> {
  const lychee = findPeers().find(({ name }) => name === 'lychee');
  const comparisons: Comparison[] = [];
  for (const [name, { files, contentDirectory }] of Object.entries(GENERATORS)) {
    using site = createTemporaryDirectory();
    for (const [file, text] of Object.entries(files)) writeFile(path.join(site.path, file), text);
    for (let page = 0; page < PAGE_COUNT; page++) {
      writeFile(path.join(site.path, contentDirectory, getPagePath(page)), createPage(page));
    }
    flush(site.path);
    comparisons.push(await compareWithLychee(`generated, ${name}`, site.path, lychee, context));
  }
  for (const root of process.env.BENCH_MARKDOWN_SITES?.split(path.delimiter) ?? []) {
    comparisons.push(
      await compareWithLychee(root.split(path.sep).slice(-2).join('/'), path.resolve(root), lychee, context),
    );
  }
  printComparisons('`check` on Markdown sources', comparisons);
}
