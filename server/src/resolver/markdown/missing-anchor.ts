// Why a fragment that matches no predicted id of a Markdown file may still work.
import { readFrontMatter } from '../../frameworks/content/front-matter.ts';
import { ANY_ID } from '../../frameworks/content/renderer.ts';
import { listContentFiles } from '../../frameworks/content/route-collector.ts';
import { normalizeId } from '../../frameworks/content/sluggers.ts';
import { mayDeclareId } from '../../frameworks/content/templates.ts';
import { isPartialContent } from '../../frameworks/content/unmodelled-content.ts';
import { ProjectReader } from '../../frameworks/project-reader.ts';
import type { Project } from '../../frameworks/project.ts';
import type { File } from '../../fs/tree.ts';
import { findFrontMatter } from '../../languages/markdown/front-matter.ts';
import { createHeading, type Heading } from '../../languages/markdown/headings.ts';
import { HAS_FRONT_MATTER } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { ContentSite } from '../../site/content-sites.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { UncheckedReason } from '../reasons.ts';
import type { Workspace } from '../workspace.ts';
import { getRepositoryRoot, isUnmodelledContent } from './unmodelled-content.ts';

/** Each miss searches its page. A longer page is not searched, so that misses times length cannot be quadratic. */
const MAX_SEARCHED_LENGTH = 200_000;
/** The ids of footnotes, code lines and tabs. */
const GENERATED_ID = /^(?:user-content-)?(?:fn(?:ref)?|fr|footnote(?:s|-label|-ref)?)(?:$|[:\d-])|^__|^hl-\d/;
/** The landmarks of a theme that is not in the workspace. */
const THEME_ID =
  /^(?:main|content|main-?content|header|footer|comments|disqus_thread|toc|markdown-toc|TableOfContents|app|VPContent|search)$/;
const GITHUB_ID = /^(?:readme|[\w-]+-ov-file|L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?)$/;
/** A line that is a heading for a renderer that is more lenient than CommonMark: indented, in HTML, or with no space. */
const LENIENT_HEADING = /^[ \t>]*#{1,6}(.+)|<h[1-6][^<>]*>(.+)|^(.+)\r?\n[ \t]*:[ \t]/gm;
/** Renderers differ on what such markup contributes to an id. */
const AMBIGUOUS_MARKUP = /[<$~^]|\]\[|!\[|\[\^|&[#\w]+;|:[\w+-]+:|\+\+|==|\((?:c|r|tm)\)|\d(?:st|nd|rd|th)\b|-->|\{/i;
const TEMPLATE_CODE = /\{[{%]|\{[\w.]+\}/;
const TAG_OR_COMMENT =
  /\{\{[^]{0,500}?\}\}|\{%[^]{0,500}?%\}|<!--[^]{0,500}?-->|<[A-Z][^<>]*>|\{[:#.][^{}\n]*\}|^[ \t]*(?:={3}|:{3}|\/{3}|!{3}|\?{3}).*|^\(.*\)=/gm;

/** An explicit id at the end of a heading, between custom delimiters such as `%{` and `}%`. */
const DELIMITED_ID = /\S\{#[^\s{}]+\}\S$/;

const SYMBOL_NAMES: Record<string, string> = { '&': 'and', '+': 'plus', $: 'dollar', '%': 'percent', '@': 'at' };

const hasExplicitId = ({ explicitId, source }: Heading) => explicitId !== undefined || DELIMITED_ID.test(source);

function isSubsequence(part: string, whole: string): boolean {
  let offset = 0;
  for (const character of part) if ((offset = whole.indexOf(character, offset) + 1) === 0) return false;
  return true;
}

function analyzePage(file: File, workspace: Workspace) {
  const { bytes } = workspace.getText(file);
  const text = bytes.toString();
  const prose = getLanguage(file)!.extractProse!(bytes);
  const headings = workspace.getScan(file).extras?.outline?.headings ?? [];
  const parsed = new Set(
    headings.filter(({ syntax }) => syntax === 'markdown').map(({ source, suffix }) => normalizeId(source + suffix)),
  );
  const lenient = Array.from(text.matchAll(LENIENT_HEADING), (match) => match[1] ?? match[2] ?? match[3]!);
  const ambiguous = headings.filter(({ source }) => AMBIGUOUS_MARKUP.test(source.replace(/`[^`]*`/g, '')));
  return {
    prose,
    isLarge: prose.length > MAX_SEARCHED_LENGTH,
    hasDirectives: /\{[{%]|^import |<[A-Z]|8<|^::: ?\w+\.|<!--\s*@/m.test(prose),
    headingIds: new Set(headings.map((heading) => normalizeId(heading.text))),
    uncertainHeadings: [
      ...ambiguous.map(({ source }) => normalizeId(source)),
      ...lenient.map(normalizeId).filter((id) => !parsed.has(id)),
    ],
    hasComputedHeading: ambiguous.some(({ source }) => TEMPLATE_CODE.test(source.replace(/`[^`]*`/g, ''))),
    /** The front matter, template tags, components and comments: whatever expands them may make an id of their words. */
    arguments: normalizeId([findFrontMatter(text)?.text, ...(prose.match(TAG_OR_COMMENT) ?? [])].join('')),
  };
}

/**
 * Whether a slug function that is code may turn a heading of `file` into the normalized `id`. Only where the page's
 * author assigns ids is that ruled out, and only for an id whose letters no heading accounts for.
 */
function mayBeCustomSlug(file: File, id: string, workspace: Workspace): boolean {
  const { ids, extras } = workspace.getScan(file);
  const headings = extras?.outline?.headings ?? [];
  if (ids.length === 0 && !headings.some(hasExplicitId)) return true;
  const stem = id.replace(/\d+$/, '');
  return headings.some((heading) => {
    const { source, suffix } = heading;
    const letters = normalizeId(source + suffix);
    const spelledOut = normalizeId(source.replace(/[&+$%@]/g, (symbol) => SYMBOL_NAMES[symbol]!) + suffix);
    const mayBeTransliterated = /\P{ASCII}/u.test(letters) && !hasExplicitId(heading);
    // A function may also spell out a symbol, or add a prefix.
    return mayBeTransliterated || isSubsequence(stem, spelledOut) || (letters !== '' && stem.endsWith(letters));
  });
}

function readTemplateCode({ templateDirectories }: Project, { sites }: Workspace): string {
  const files = templateDirectories.flatMap((directory) => listContentFiles(directory));
  return files
    .flatMap(({ file }) =>
      getLanguage(file)
        ? sites.files
            .readText(file)
            .split('\n')
            .filter((line) => /\b(?:id|name)=/.test(line))
        : [],
    )
    .join('\n');
}

/** A layout may give a page without a body another page's content, such as the original of a translation. */
const isFilledByLayout = (file: File, { templateDirectories }: Project, workspace: Workspace) =>
  templateDirectories.length > 0 &&
  (workspace.getScan(file).traits & HAS_FRONT_MATTER) !== 0 &&
  workspace.query(analyzePage, file).prose.trim() === '';

function findGeneratorSource(
  { site, renderer }: ContentSite,
  file: File,
  name: string,
  workspace: Workspace,
): string | undefined {
  const { prose, headingIds } = workspace.query(analyzePage, file);
  const project = site.project!;
  if (!getRouteTable(site).hasRoute(file)) return 'the page that includes it';
  if (THEME_ID.test(name) || mayDeclareId(workspace.query(readTemplateCode, project), name, false)) return 'a layout';
  if (isFilledByLayout(file, project, workspace)) return 'the layout that fills it';
  const scripts = prose.match(/<script\b[^]*?(?:<\/script>|$)/g)?.join('') ?? '';
  if (scripts.includes(name) || /\bsrc=|\.hash\b|\.id\s*=/.test(scripts)) return 'a script';
  const hasNoIds =
    renderer.createSlugger && renderer.createSlugger()(createHeading('markdown', 2, 'a', 0, {})) === undefined;
  if (hasNoIds && headingIds.has(normalizeId(name))) return 'a script';
  const frontMatter = readFrontMatter(file, new ProjectReader(project.directory, workspace.sites.files));
  return renderer.findAnchorSource?.({ file, frontMatter, prose }, name);
}

/** Returns `undefined` if nothing can add the id `name` to `file`. */
export function explainMissingAnchor(file: File, name: string, workspace: Workspace): UncheckedReason | undefined {
  const content = workspace.sites.findContentSite(file);
  const id = normalizeId(name);
  if (GENERATED_ID.test(name) || (!content && GITHUB_ID.test(name))) return { code: 'generated-id' };
  if (!content && isPartialContent(file, getRepositoryRoot(file, workspace))) return { code: 'partial-content' };
  if (!content && !isUnmodelledContent(file, workspace)) return undefined;
  const page = workspace.query(analyzePage, file);
  if (content && !content.renderer.createSlugger && (page.isLarge || mayBeCustomSlug(file, id, workspace))) {
    return { code: 'custom-slugger' };
  }
  if (!content && (page.hasDirectives || page.headingIds.has(id) || page.headingIds.has(id.replace(/\d$/, '')))) {
    return { code: 'unmodelled-content' };
  }
  if (page.isLarge) {
    return page.hasDirectives || page.uncertainHeadings.length > 0 ? { code: 'uncertain-heading' } : undefined;
  }
  const isUncertain = page.uncertainHeadings.some(
    (heading) => isSubsequence(id.replace(/\d$/, ''), heading) && 2 * id.length > Math.min(heading.length, 8),
  );
  if (page.hasComputedHeading || isUncertain) return { code: 'uncertain-heading' };
  const origin = page.arguments.includes(id)
    ? 'a tag or the front matter'
    : content && findGeneratorSource(content, file, name, workspace);
  return origin === undefined ? undefined : { code: 'added-id', data: { origin } };
}

/** Whether an include, a hook or template code may add any number of ids to `file`, which a generator reads. */
export function hasUnpredictableAnchors(file: File, workspace: Workspace): boolean {
  const { site, renderer } = workspace.sites.findContentSite(file)!;
  const { prose, hasComputedHeading } = workspace.query(analyzePage, file);
  const headings = workspace.getScan(file).extras?.outline?.headings ?? [];
  if (isFilledByLayout(file, site.project!, workspace)) return true;
  if (hasComputedHeading || headings.some(({ source, text }) => source !== '' && text.trim() === '')) return true;
  const frontMatter = readFrontMatter(file, new ProjectReader(site.project!.directory, workspace.sites.files));
  return renderer.findAnchorSource?.({ file, frontMatter, prose }, ANY_ID) !== undefined;
}
