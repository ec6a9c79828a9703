// The data that applies to one template: https://www.11ty.dev/docs/data-cascade/
import { findDirectories, findFileAt } from '../../../fs/project-files.ts';
import type { Directory, File } from '../../../fs/tree.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { findTemplate } from '../../content/templates.ts';
import { getSetting, getString, isKnown, UNKNOWN, getReturnValue } from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { findCalls, type EleventySettings } from './config.ts';

const DATA_SUFFIXES = [
  '.11tydata.js',
  '.11tydata.cjs',
  '.11tydata.mjs',
  '.11tydata.json',
  '.11tydata.yaml',
  '.json',
  '.yaml',
  '.yml',
];
const GLOBAL_KEYS = ['permalink', 'eleventyComputed', 'layout'];
const MAX_LAYOUT_DEPTH = 8;

export class DataCascade {
  readonly templateDirectories: Directory[];
  readonly #settings: EleventySettings;
  readonly #project: ProjectReader;

  constructor(settings: EleventySettings, project: ProjectReader) {
    const { inputDirectory, layoutsPath, includesPath } = settings;
    this.#settings = settings;
    this.#project = project;
    this.templateDirectories = [layoutsPath, includesPath].flatMap((path) =>
      inputDirectory ? findDirectories(inputDirectory, path) : [],
    );
  }

  /** Returns the data sources of `file`, from the highest priority to the lowest, and its layouts from the innermost. */
  read(file: File): { sources: unknown[]; layouts: File[] } {
    const { inputDirectory, calls, dataPath } = this.#settings;
    const directories = file.parent.getAncestors().take(file.parent.depth - inputDirectory!.depth + 1);
    const local = [
      file.name.includes('.11ty.') ? this.#readClassData(file) : readFrontMatter(file, this.#project),
      ...this.#readDataFiles(file.parent, file.name.replace(/\.[^.]+$/, '')),
      ...directories.flatMap((directory) => this.#readDataFiles(directory, directory.name)),
    ];
    const global = [
      Object.fromEntries(
        findCalls(calls, 'addGlobalData').map(({ args }) => [String(args[0]), getReturnValue(args[1])]),
      ),
      ...findDirectories(inputDirectory!, dataPath).flatMap((directory) =>
        GLOBAL_KEYS.flatMap((key) =>
          this.#readDataFiles(directory, key, ['.js', '.cjs', '.mjs', '.json']).map((value) => ({ [key]: value })),
        ),
      ),
    ];
    const layouts = new Set<File>();
    let name = findValue([...local, ...global], 'layout');
    while (typeof name === 'string' && layouts.size < MAX_LAYOUT_DEPTH) {
      const alias = findCalls(calls, 'addLayoutAlias').find(({ args }) => args[0] === name)?.args[1];
      const layout = findTemplate([getString(alias)].find(isKnown) ?? name, this.templateDirectories);
      if (!layout || layouts.has(layout)) break;
      layouts.add(layout);
      name = getSetting(readFrontMatter(layout, this.#project), 'layout');
    }
    return {
      sources: [...local, ...layouts.values().map((layout) => readFrontMatter(layout, this.#project)), ...global],
      layouts: [...layouts],
    };
  }

  #readDataFiles(directory: Directory, stem: string, suffixes = DATA_SUFFIXES): unknown[] {
    return suffixes
      .flatMap((suffix) => findFileAt(directory, stem + suffix) ?? [])
      .map((file) => {
        if (!file.name.endsWith('js')) return this.#project.readData(file);
        const { config } = this.#project.evaluateScript(file);
        // Computed data that never spells the key does not set it.
        const maySetUrl = GLOBAL_KEYS.includes(stem) || this.#project.readText(file).includes('permalink');
        return maySetUrl ? config : { layout: getSetting(config, 'layout') };
      });
  }

  /** A JavaScript template's data is the result of a method. Only a literal permalink in it is read. */
  #readClassData(file: File): unknown {
    const code = this.#project.readText(file);
    if (!/\bpermalink\b/.test(code)) return {};
    return { permalink: /\bpermalink:\s*(['"`])([^'"`$]*)\1/.exec(code)?.[2] ?? UNKNOWN };
  }
}

/** Returns the value at `keys` in the first of `sources` that sets it. */
export const findValue = (sources: unknown[], ...keys: string[]): unknown =>
  sources
    .values()
    .map((source) => getSetting(source, ...keys))
    .find((value) => value !== undefined);
