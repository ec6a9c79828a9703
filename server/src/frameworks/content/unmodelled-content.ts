// Recognizes Markdown that a tool without a renderer here publishes, or that is shown away from its own path.
import type { Directory, File } from '../../fs/tree.ts';

/** A directory with one of these entries holds the content of docsify, GitBook, VuePress, Mintlify, a wiki, and so on. */
const TOOL_MARKERS = [
  '_sidebar.md',
  '_Sidebar.md',
  '.nojekyll',
  'SUMMARY.md',
  '.gitbook.yaml',
  '.gitbook',
  '.vuepress',
  'mint.json',
  'docs.json',
  'docfx.json',
  'toc.yml',
  '_quarto.yml',
  '_pkgdown.yml',
  'conf.py',
  'myst.yml',
  '_toc.yml',
  'make.jl',
  'pelicanconf.py',
  'zensical.toml',
  'retype.yml',
  'rspress.config.ts',
  '_meta.json',
  '.obsidian',
  '.pages',
];
const PARTIAL_DIRECTORY =
  /^_?(?:includes?|snippets?|partials?|templates?|archetypes|layouts|fragments|components|generated|fixtures|tests?|testdata|testsuite|goldens?|__\w+__|(?:ISSUE|PULL_REQUEST|DISCUSSION)_TEMPLATE|changelog\.d|newsfragments|\.changeset)$/i;
const PARTIAL_NAME = /^_|(?:^|[_.-])templates?\.|\.(?:tpl|tmpl|in|inc)\./i;

/** README.md, CHANGELOG.md and their like are read on the code host, whatever else publishes them. */
export const isRepositoryDocument = ({ name }: File): boolean =>
  /^(?:readme|change(?:log|s)|contributing|licen[cs]e|security|code.of.conduct)\b(?!\.html\.)/i.test(name) ||
  /^[A-Z_]+\.md$/.test(name);

const listAncestors = (file: File, root: Directory) =>
  file.parent.getAncestors().take(Math.max(0, file.parent.depth - root.depth) + 1);

/** `root` is the repository that contains `file`. */
export const isToolContent = (file: File, root: Directory): boolean =>
  listAncestors(file, root).some(
    (directory) =>
      !(directory === root && isRepositoryDocument(file)) && TOOL_MARKERS.some((name) => directory.entries.has(name)),
  );

/** Whether `file` is inserted into another text, so that the base of its relative links is not its own path. */
export const isPartialContent = (file: File, root: Directory): boolean =>
  PARTIAL_NAME.test(file.name) ||
  (!isRepositoryDocument(file) &&
    listAncestors(file, root).some((directory) => directory !== root && PARTIAL_DIRECTORY.test(directory.name)));
