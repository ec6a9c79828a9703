// Eleventy creates heading ids, and rewrites links, only through plugins.
import type { ContentLink, LinkHandling, MarkdownRenderer } from '../../content/renderer.ts';
import { createSlugger, removeAccents, type Slugify } from '../../content/sluggers.ts';
import { findIdTemplate, findTemplate } from '../../content/templates.ts';
import { Call, getSetting, Reference } from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { findCalls, readSettings, type EleventySettings } from './config.ts';
import { DataCascade } from './data-cascade.ts';
import { createExclusionTest } from './routes.ts';

const slugifyLikeMarkdownItAnchor: Slugify = (text) =>
  encodeURIComponent(text.toWellFormed().trim().toLowerCase().replace(/\s+/g, '-'));

/** Eleventy's `slugify` filter, for Latin text. */
const slugifyLikeEleventy: Slugify = (text) =>
  removeAccents(text.replace(/[äöü]/gi, '$&e').replaceAll('&', ' and '))
    .toLowerCase()
    .replace(/(?<=[a-z\d])['’](?=[ts](?:\s|$))/g, '')
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');

function selectSlugger({ calls, pluginNames }: EleventySettings): MarkdownRenderer['createSlugger'] {
  const findPlugin = (pattern: RegExp) =>
    findCalls(calls, 'addPlugin', 'use').find(
      ({ args: [plugin] }) =>
        (plugin instanceof Reference || plugin instanceof Call) && pattern.test(plugin.qualifiedName),
    );
  const anchorPlugin = findPlugin(/markdown-it-anchor/);
  const plugin = anchorPlugin ?? findPlugin(/IdAttributePlugin/);
  const explicitIds = pluginNames.some((name) => name.includes('attrs')) ? 'sameLine' : undefined;
  if (!plugin) {
    const hasOtherSource =
      findCalls(calls, 'setLibrary', 'amendLibrary', 'addTransform').length > 0 ||
      pluginNames.some((name) => /anchor|heading|slug|toc/i.test(name));
    return hasOtherSource ? undefined : () => () => undefined;
  }
  if (['slugify', 'slugifyWithState'].some((key) => getSetting(plugin.args[1], key) !== undefined)) return undefined;
  if (anchorPlugin) return () => createSlugger({ slugify: slugifyLikeMarkdownItAnchor, explicitIds });
  return () =>
    createSlugger({
      slugify: slugifyLikeEleventy,
      explicitIds,
      includesHtml: true,
      formatRepeat: (slug, count) => `${slug}-${count + 1}`,
    });
}

/** https://www.11ty.dev/docs/plugins/html-base/ */
export const addsBasePath = (pluginNames: string[]): boolean => pluginNames.some((name) => name.includes('HtmlBase'));

export function createRenderer(project: ProjectReader): MarkdownRenderer | undefined {
  const settings = readSettings(project);
  const { inputDirectory, pluginNames, calls, templateFormats } = settings;
  if (!inputDirectory || !templateFormats.includes('md')) return undefined;
  const cascade = new DataCascade(settings, project);
  const isExcluded = createExclusionTest(settings, project);
  const findPlugin = (pattern: RegExp) => pluginNames.find((name) => pattern.test(name));
  const transforms = findCalls(calls, 'addTransform', 'addUrlTransform').map(({ args }) => String(args[0]));

  function getLinkHandling({ file, syntax, path }: ContentLink): LinkHandling {
    const isImage = syntax === 'markdownImage' || syntax === 'htmlAsset';
    const resolvesSources = isImage ? findPlugin(/img|image/i) : findPlugin(/InputPathToUrl/);
    return {
      ...(resolvesSources && {
        sourceDirectories: path.startsWith('/') ? [inputDirectory!] : [file.parent, inputDirectory!, project.directory],
      }),
      addsBasePath: addsBasePath(pluginNames),
      rewrittenBy:
        findPlugin(/replace-link|wikilink|interlink/i) ??
        transforms.find((name) => (isImage ? /im(?:g|age)/i : /link|url/i).test(name)),
    };
  }

  return {
    isContent: (file) =>
      inputDirectory.contains(file) &&
      file.name.endsWith('.md') &&
      (cascade.templateDirectories.some((directory) => directory.contains(file)) ||
        (!/(?:^|\/)\./.test(inputDirectory.getSegmentsTo(file).join('/')) &&
          !isExcluded(inputDirectory.getSegmentsTo(file).join('/')))),
    createSlugger: selectSlugger(settings),
    hasAttributeIds: findPlugin(/attrs/) !== undefined,
    sharesReadmes: true,
    listLayoutAnchors: (file) =>
      cascade
        .read(file)
        .layouts.flatMap((layout) =>
          Array.from(project.readText(layout).matchAll(/<h[1-6][^<>]*\sid="([\w-]+)"/g), (match) => match[1]!),
        ),
    getLinkHandling,
    findAnchorSource({ file, prose }, name) {
      for (const [tag, tagName, argument] of prose.matchAll(/\{%-?\s*(\w+)\s*["']?([\w./-]*)|\{\{[^{}]*\bsafe\b/g)) {
        if (
          /^(?:raw|highlight|comment|if|unless|else|elif|elsif|assign|set|image|end\w+)$/.test(tagName ?? '') ||
          prose.includes(`end${tagName} `)
        ) {
          continue;
        }
        const template = tagName === 'include' ? findTemplate(argument!, cascade.templateDirectories) : undefined;
        if (!template || findIdTemplate(template, name, cascade.templateDirectories, project)) {
          return `${tag.trim()} %}`;
        }
      }
      const layout = cascade
        .read(file)
        .layouts.find((template) => /\{%-?\s*for\b[^]*\sid="\{\{/.test(project.readText(template)));
      return layout && `the layout ${layout.name}`;
    },
  };
}
