// Turns a build's copy settings into mounts and routes.
import { posix } from 'node:path';
import type { Route } from '../hosting/route.ts';
import { loadPicomatch } from '../libraries.ts';
import { splitSegments } from '../url/path.ts';
import { UNKNOWN } from './evaluation/values.ts';
import type { CopySetting, FrameworkConfig } from './framework.ts';
import { joinUrlPaths, type ProjectReader } from './project-reader.ts';

type CopyEffects = Pick<FrameworkConfig, 'mounts' | 'generatedPrefixes' | 'themePrefixes'>;

const GLOB_SYNTAX = /[*?{[]|[!+@]\(/;

/** Splits `from` into its leading literal directories and the rest, which is empty if `from` is no glob. */
function splitGlob(project: ProjectReader, from: string): [directory: string, pattern: string] {
  const segments = project.toRelativePath(from).split('/');
  const index = segments.findIndex((segment) => GLOB_SYNTAX.test(segment));
  return index < 0
    ? [segments.join('/'), '']
    : [segments.slice(0, index).join('/') || '.', segments.slice(index).join('/')];
}

/** Returns the URL path of the directory at which the literal part of a glob is served. */
function getGlobDestination(project: ProjectReader, { to, base, isFlattened }: CopySetting, directory: string) {
  if (base === undefined || isFlattened) return to;
  return base === UNKNOWN
    ? UNKNOWN
    : joinUrlPaths(to, posix.relative(`/${project.toRelativePath(base)}`, `/${directory}`));
}

const copiesWholeDirectory = (pattern: string, { isFlattened }: CopySetting) =>
  !isFlattened && /^(?:\*\*(?:\/\*(?:\.\*)?)?)?$/.test(pattern);

/** A directory becomes a mount. A source that is not built or installed yet may supply files at its destination. */
export function getCopyEffects(project: ProjectReader, copy: CopySetting): CopyEffects {
  const { from, to, name } = copy;
  if (from === UNKNOWN || name === UNKNOWN) return { mounts: [[to, UNKNOWN]] };
  const [source, pattern] = splitGlob(project, from);
  const destination = pattern === '' ? to : getGlobDestination(project, copy, source);
  if (project.hasDirectory(source)) {
    return copiesWholeDirectory(pattern, copy) || destination === UNKNOWN ? { mounts: [[destination, source]] } : {};
  }
  if (project.findFile(source)) return to === UNKNOWN ? { mounts: [[UNKNOWN, posix.dirname(source)]] } : {};
  const isFile = pattern === '' && (name !== undefined || /\.\w+$/.test(source));
  if (!isFile) return { themePrefixes: [destination] };
  const isSupplied = /(?:^|\/)(?:node_modules|dist|build)\//.test(source);
  return isSupplied ? { generatedPrefixes: [joinUrlPaths(to, name ?? posix.basename(source))] } : {};
}

/** Returns a route for a single file, and for each match of a glob that is not a whole directory. */
export function listCopiedRoutes(project: ProjectReader, copy: CopySetting): Route[] {
  const { from, to, name, isFlattened } = copy;
  if (from === UNKNOWN || to === UNKNOWN || name === UNKNOWN) return [];
  const [source, pattern] = splitGlob(project, from);
  const file = pattern === '' ? project.findFile(source) : undefined;
  if (file) {
    return [{ kind: 'static', urlPath: splitSegments(`${to}/${name ?? file.name}`), source: file, isAlias: true }];
  }
  const [directory] = project.findDirectories(source);
  const destination = getGlobDestination(project, copy, source);
  if (!directory || destination === UNKNOWN || copiesWholeDirectory(pattern, copy)) return [];
  const isMatch = loadPicomatch()(pattern || '**', { dot: true, windows: false });
  const candidates = /\/|\*\*|^$/.test(pattern) ? project.listFilesBelow(directory) : project.findFiles(/./, source);
  return candidates.flatMap((candidate): Route[] => {
    const segments = directory.getSegmentsTo(candidate);
    const urlPath = [...splitSegments(destination), ...(isFlattened ? [candidate.name] : segments)];
    return isMatch(segments.join('/')) ? [{ kind: 'static', urlPath, source: candidate, isAlias: true }] : [];
  });
}
