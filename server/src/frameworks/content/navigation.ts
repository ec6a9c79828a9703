// Makes the paths in a generator's navigation links. Scan workers import this module, so it loads no generator.
import { MKDOCS_CONFIG_NAMES } from '../../../../shared/sources.ts';
import { registerScriptReader } from '../../languages/javascript/language.ts';
import { getLiteralContent } from '../../languages/javascript/literals.ts';
import { tokenizeScript } from '../../languages/javascript/tokenize.ts';
import { defineLanguage } from '../../languages/language.ts';
import { NOT_A_SOURCE, ROOT_HELPER, SOURCE_HELPER } from '../../languages/records.ts';
import { Region } from '../../languages/region.ts';
import { registerFileLanguage } from '../../languages/registry.ts';
import { ROLES } from '../../languages/roles.ts';
import type { ScanBuilder } from '../../languages/scan.ts';
import { loadYaml } from '../../libraries.ts';
import { LAYER } from '../../text/escapes.ts';

const MAX_DEPTH = 64;
const PAGE_PATH = /^[^:*\\'"#]+\.md(?:#[^'"\\]*)?$/;

/** The pages that `nav` lists, and the destinations of `redirect_maps`. */
function extractMkDocsLinks(source: Buffer, sink: ScanBuilder): void {
  const region = new Region(source, 'plain');
  const { parseDocument, visit, isPair } = loadYaml();
  visit(parseDocument(region.getBinary(), { logLevel: 'silent', uniqueKeys: false }), {
    Scalar(key, { value, range, type, tag }, ancestors) {
      const keys = ancestors.filter(isPair).map((pair) => String(pair.key));
      const isListed = keys[0] === 'nav' || keys.at(-2) === 'redirect_maps';
      if (key === 'key' || tag || !isListed || !PAGE_PATH.test(String(value))) return;
      const quoteLength = type === 'PLAIN' ? 0 : 1;
      sink.addLink(
        region,
        ROLES.navigation,
        range![0] + quoteLength,
        range![1] - quoteLength,
        LAYER.verbatim,
        SOURCE_HELPER,
      );
    },
  });
  if (sink.linksEnd === 0) sink.traits |= NOT_A_SOURCE;
}

interface StringValue {
  text: string;
  start: number;
  end: number;
  /** The key of the property whose whole value it is; for an array's element, `undefined`. */
  key: string | undefined;
  /** The keys of the properties around it, from the outermost. */
  outerKeys: string[];
  /** For each of `outerKeys`, the keys of the properties that its value has. */
  outerProperties: Set<string>[];
}

/** Lists the string literals that are a whole property value or a whole array element. */
function listStringValues(script: string): StringValue[] {
  const { tokens } = tokenizeScript(script, { hasJsx: false, stopOffset: script.length });
  const open: { bracket: string; key: string; properties: Set<string> }[] = [];
  const values: StringValue[] = [];
  for (const [index, { type, value, start }] of tokens.entries()) {
    const key = tokens[index - 1]?.value === ':' ? tokens[index - 2]?.value.replace(/^['"]|['"]$/g, '') : undefined;
    // An identifier may be a shorthand property.
    if (key !== undefined || type === 'IdentifierName') open.at(-1)?.properties.add(key ?? value);
    if (type === 'Punctuator' && '[{('.includes(value)) {
      open.push({ bracket: value, key: key ?? '', properties: new Set() });
    } else if (type === 'Punctuator' && ']})'.includes(value)) open.pop();
    if (type !== 'StringLiteral' || !/^[,\]}]$/.test(tokens[index + 1]?.value ?? '') || open.length > MAX_DEPTH) {
      continue;
    }
    const isElement =
      open.at(-1)?.bracket === '[' && open.at(-1)!.key !== '' && /^[,[]$/.test(tokens[index - 1]!.value);
    if (key !== undefined || isElement) {
      values.push({
        text: value.slice(1, -1),
        start,
        end: start + value.length,
        key,
        outerKeys: open.map((entry) => entry.key),
        outerProperties: open.map((entry) => entry.properties),
      });
    }
  }
  return values;
}

const ROOT_RELATIVE = /^\/(?!\/)/;

/** A sidebar group's `base` is prepended to its links. A link outside `nav` and `sidebar` may be in any group. */
function selectLinksWithoutBase(values: StringValue[]): StringValue[] {
  const hasGroupBase = values.some(
    ({ key, outerKeys }) => key === 'base' && (outerKeys.length > 2 || outerKeys.includes('sidebar')),
  );
  return values.filter(({ key, text, outerKeys, outerProperties }) => {
    if (key !== 'link' || !ROOT_RELATIVE.test(text) || outerKeys.slice(-2).includes('locales')) return false;
    const menuIndex = outerKeys.findIndex((name) => name === 'nav' || name === 'sidebar');
    return menuIndex < 0 ? !hasGroupBase : !outerProperties.slice(menuIndex).some((keys) => keys.has('base'));
  });
}

/** A script is known by a text that it contains, because a scan does not depend on the file's directory. */
const SIDEBAR_SCRIPTS: { marker: RegExp; writing: number; select(values: StringValue[]): StringValue[] }[] = [
  {
    marker: /from ['"]vitepress['"]/,
    writing: SOURCE_HELPER,
    select: selectLinksWithoutBase,
  },
  {
    marker: /from ['"]@astrojs\/starlight['"]/,
    writing: ROOT_HELPER,
    // The default locale's directory is prepended to a link, unless that locale is the root.
    select: (values) =>
      values.some(({ key, text }) => key === 'defaultLocale' && text !== 'root')
        ? []
        : values.filter(({ key, text, outerKeys }) => {
            const isEntry =
              key === undefined ? /^(?:items|sidebar)$/.test(outerKeys.at(-1)!) : key === 'slug' || key === 'link';
            return isEntry && outerKeys.includes('sidebar') && !/^$|:|(?:^|\/)index$/.test(text);
          }),
  },
  {
    marker: /\bSidebarsConfig\b/,
    writing: SOURCE_HELPER,
    select: (values) =>
      values.filter(
        ({ key, outerKeys }) =>
          (key ?? 'id') === 'id' && !outerKeys.some((name) => /^(?:keywords|customProps)$/.test(name)),
      ),
  },
];

function readSidebarScript(region: Region, sink: ScanBuilder): void {
  if (!['vitepress', 'starlight', 'SidebarsConfig'].some((word) => region.bytes.includes(word))) return;
  const script = region.getBinary();
  const sidebar = SIDEBAR_SCRIPTS.find(({ marker }) => marker.test(script));
  if (!sidebar) return;
  for (const value of sidebar.select(listStringValues(script))) {
    const { start, end, layer } = getLiteralContent(region.bytes, value.start, value.end);
    sink.addLink(region, ROLES.navigation, start, end, layer, sidebar.writing);
  }
  sink.sortRecords();
}

registerScriptReader(readSidebarScript);
registerFileLanguage(
  defineLanguage({
    id: 'mkdocs-config',
    extensions: [],
    fileNames: MKDOCS_CONFIG_NAMES,
    isSourceByContent: true,
    extractLinks: extractMkDocsLinks,
  }),
);
