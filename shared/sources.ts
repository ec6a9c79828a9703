// Which files hreflens reads, by extension.

const PAGE_EXTENSIONS = ['html', 'htm', 'xhtml', 'shtml'] as const;
const STYLE_EXTENSIONS = ['css', 'scss', 'less'] as const;
const COMPONENT_EXTENSIONS = ['vue', 'svelte', 'astro'] as const;
const TEMPLATE_EXTENSIONS = [
  'php',
  'erb',
  'ejs',
  'njk',
  'liquid',
  'hbs',
  'jinja',
  'j2',
  'twig',
  'cshtml',
  'heex',
  'eex',
  'jsp',
  'razor',
  'tmpl',
  'gohtml',
  'mustache',
  'handlebars',
] as const;
const SCRIPT_EXTENSIONS = ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx'] as const;
const MARKDOWN_EXTENSIONS = ['md', 'markdown', 'mdx'] as const;
/** An XML file is read only if it proves to be a sitemap or a feed. */
const SITE_FILE_EXTENSIONS = ['xml', 'rss', 'atom', 'webmanifest'] as const;
export const MANIFEST_NAME = 'manifest.json';
export const MKDOCS_CONFIG_NAMES = ['mkdocs.yml', 'mkdocs.yaml', 'properdocs.yml', 'properdocs.yaml'];
/** The sources that are known by their whole name. */
export const SOURCE_FILE_NAMES = [
  MANIFEST_NAME,
  '_redirects',
  'netlify.toml',
  'vercel.json',
  'firebase.json',
  ...MKDOCS_CONFIG_NAMES,
];

/** The sources that hold markup or CSS throughout. */
export const MARKUP_AND_STYLE_EXTENSIONS = [
  ...PAGE_EXTENSIONS,
  'svg',
  ...STYLE_EXTENSIONS,
  ...TEMPLATE_EXTENSIONS,
  ...COMPONENT_EXTENSIONS,
] as const;

export const SOURCE_EXTENSIONS = [
  ...MARKUP_AND_STYLE_EXTENSIONS,
  ...SCRIPT_EXTENSIONS,
  ...MARKDOWN_EXTENSIONS,
  ...SITE_FILE_EXTENSIONS,
] as const;
