// What a site's render hooks do with a destination: https://gohugo.io/render-hooks/links/
import { findFileAt } from '../../../fs/project-files.ts';
import type { Directory, File } from '../../../fs/tree.ts';
import { findTemplate } from '../../content/templates.ts';
import { getSetting, getString } from '../../evaluation/values.ts';
import { listCaptures, type ProjectReader } from '../../project-reader.ts';
import { findComponentDirectories, readSettings } from './config.ts';

export interface RenderHook {
  /** `undefined` for Hugo's embedded hook, and for none. */
  file: File | undefined;
  /** It looks the destination up among the pages and resources. */
  resolvesSources: boolean;
  addsBasePath: boolean;
  /** The strings that its code compares a destination with. */
  literals: string[];
  /** The regular expressions that its code applies. */
  patterns: RegExp[];
}

const TEMPLATE_COMMENT = /\{\{-? *\/\*[^]*?\*\/ *-?\}\}/g;
/** A pattern that only recognizes a scheme, a fragment or an extension says nothing about a page's path. */
const GENERIC_PATTERN = /http|:\/\/|#|\\\.md|^\^?\/\$?$/;

/** Returns the render hook for `kind`, such as `link`, of the project or a theme. */
export function findRenderHook(layouts: Directory[], kind: string): File | undefined {
  const paths = ['_markup', '_default/_markup'].map((directory) => `${directory}/render-${kind}.html`);
  return layouts.flatMap((directory) => paths.flatMap((path) => findFileAt(directory, path) ?? []))[0];
}

function compilePattern(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch {
    // Go's syntax differs. This pattern matches every destination.
    return /^/;
  }
}

function readRenderHook(project: ProjectReader, kind: 'link' | 'image'): RenderHook {
  const settings = readSettings(project);
  const layouts = findComponentDirectories(settings, 'layouts', project);
  const file = findRenderHook(layouts, kind);
  const partials = listCaptures(project.readText(file), /\bpartial(?:Cached)? "([^"]+)"/g).map((name) =>
    findTemplate(name, layouts),
  );
  const code = [file, ...partials]
    .map((template) => project.readText(template).replace(TEMPLATE_COMMENT, ''))
    .join('\n');
  const options = getSetting(settings.config, 'markup', 'goldmark', 'renderhooks', kind);
  const mode =
    getString(options, 'useembedded') ?? (getSetting(options, 'enabledefault') === true ? 'fallback' : 'auto');
  const isEmbeddedByDefault = mode === 'fallback' || (mode === 'auto' && settings.languages.length > 1);
  // A theme that is not in the workspace may have a hook of either kind.
  const isInMissingTheme = !file && settings.missingModules.length > 0;
  const patterns = listCaptures(code, /\b(?:[rR]eplaceRE|[fF]indRE\w*) +["`]([^"`\n]+)/g).map((source) =>
    source.replaceAll('\\\\', '\\'),
  );
  return {
    file,
    resolvesSources:
      mode === 'always' ||
      (!file && isEmbeddedByDefault) ||
      isInMissingTheme ||
      /GetPage|Resources|\b(?:[rR]el)?[rR]ef\b|\.md\b/.test(code),
    addsBasePath: isInMissingTheme || /\b(?:rel|abs)(?:Lang)?URL\b/.test(code),
    literals: [...new Set(listCaptures(code, /"([^"\n]*)"/g))].filter(
      (literal) => /\w/.test(literal) && literal !== '.md',
    ),
    patterns: patterns.filter((source) => !GENERIC_PATTERN.test(source)).map(compilePattern),
  };
}

export const readRenderHooks = (project: ProjectReader): Record<'link' | 'image', RenderHook> => ({
  link: readRenderHook(project, 'link'),
  image: readRenderHook(project, 'image'),
});

/** Whether the hook tests for `path`, or for its start or its end, and so may rewrite it in a way of its own. */
export const mayRewritePath = ({ literals, patterns }: RenderHook, path: string): boolean =>
  literals.some(
    (literal) => path === literal || ((path.startsWith(literal) || path.endsWith(literal)) && /\W/.test(literal)),
  ) || patterns.some((pattern) => pattern.test(path));
