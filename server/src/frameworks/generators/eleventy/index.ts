// https://www.11ty.dev/docs/config/
import { posix } from 'node:path';
import {
  getEntries,
  getString,
  getStrings,
  isKnown,
  isPlainObject,
  UNKNOWN,
  type Call,
  type Setting,
} from '../../evaluation/values.ts';
import type { CopySetting, Framework } from '../../framework.ts';
import { type ProjectReader } from '../../project-reader.ts';
import { CONFIG_NAMES, findCalls, readSettings } from './config.ts';
import { addsBasePath, createRenderer } from './renderer.ts';
import { listRoutes } from './routes.ts';

/** A glob that is copied to a named directory is flattened. https://www.11ty.dev/docs/copy/ */
function readPassthroughCopies(project: ProjectReader, call: Call, input: Setting): CopySetting[] {
  const [argument] = call.args;
  if (!isPlainObject(argument)) {
    return getStrings(argument).map((from) => {
      const base =
        isKnown(from) && isKnown(input) && project.toRelativePath(from).startsWith(project.toRelativePath(`${input}/`))
          ? input
          : '.';
      if (from === UNKNOWN || /[*{]/.test(from)) return { from, to: '/', base };
      const path = posix.relative(`/${base}`, `/${project.toRelativePath(from)}`);
      return { from, to: project.findFile(from) ? posix.dirname(path) : path };
    });
  }
  return getEntries(argument).map(([from, value]) => {
    const to = getString(value) ?? '/';
    const isRenamed = isKnown(to) && /\.\w+$/.test(to) && !project.hasDirectory(from);
    return isRenamed
      ? { from, to: posix.dirname(to), name: posix.basename(to) }
      : { from, to, isFlattened: from.includes('*') };
  });
}

export const eleventy: Framework = {
  id: 'eleventy',
  name: 'Eleventy',
  markers: { files: CONFIG_NAMES, packages: ['@11ty/eleventy'] },
  readConfig(project) {
    const { calls, input, output, includesPath, layoutsPath, pathPrefix, pluginNames } = readSettings(project);
    return {
      mounts: [['/', input, '.']],
      copies: findCalls(calls, 'addPassthroughCopy').flatMap((call) => readPassthroughCopies(project, call, input)),
      templateDirectories: [
        '_includes',
        '*/_includes',
        ...[includesPath, layoutsPath].map((path) => project.resolvePath(input, path)),
      ],
      outputDirectories: [output],
      basePath: pathPrefix,
      addsBasePathToPages: addsBasePath(pluginNames),
      usesDirectoryUrls: true,
    };
  },
  listRoutes,
  createRenderer,
  explainMissingFile({ directory, segments, name }) {
    const stem = name.replace(/(?:\.min)?\.\w+$/, '');
    const hasTemplate = [`${stem}.11ty.js`, `${stem}.11ty.cjs`, `${name}.11ty.js`].some((source) =>
      directory.entries.has(source),
    );
    return segments.length === 1 && hasTemplate ? { code: 'build-output' } : undefined;
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`\{\{-? 'PATH' \| url -?\}\}` }],
};
