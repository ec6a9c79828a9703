// Infers from the text of a build script whether it copies or writes a missing file.
import { readOwnBuildCode, readToolCode } from '../../frameworks/build-scripts.ts';
import { ProjectReader } from '../../frameworks/project-reader.ts';
import { isCopiedByScript, isWrittenByServer } from '../../frameworks/script-copies.ts';
import type { Directory } from '../../fs/tree.ts';
import { getRouteTable } from '../../site/route-table.ts';
import { findMount } from '../../site/site.ts';
import { isAsset } from '../../url/content-types.ts';
import type { MissingPath } from './missing-path.ts';
import { findPackageDirectory } from '../packages.ts';
import type { SourceDocument } from '../source-document.ts';
import type { Workspace } from '../workspace.ts';
import type { UncheckedReason } from '../reasons.ts';

interface CopiedNames {
  /** The names of the files that the build takes from packages, or assigns to its outputs. */
  files: Set<string>;
  /** The names of the directories that it may make. */
  directories: Set<string>;
  /** Every name in its paths. */
  words: Set<string>;
  minifies: boolean;
}

const PACKAGE_FILE = /node_modules\/[\w@./-]*\/([\w@.-]+\.\w+)/g;
const OUTPUT_FILE =
  /\b(?:(?:file[nN]ame|sprite)\s*:|(?:concat|rename)\()\s*['"](?:[\w./-]*\/)?([\w.-]+\.(?:js|css|svg))['"]/g;
const MINIFIER = /uglify|terser|clean-?css|cssnano|cssmin/i;
const DESTINATION = /\b(?:dest|to|outDir|outdir|outputPath)\s*:\s*(?:[\w.]+\([\w. ]+,\s*)?['"]([^'"\n]+)['"]/g;

function readCopiedNames(directory: Directory, { sites: { files } }: Workspace): CopiedNames {
  const code = `${readToolCode(directory, files)}\n${readOwnBuildCode(directory, files)}`;
  const packages = code.includes('node_modules') ? files.listPackages(directory) : [];
  const destinations = Array.from(code.matchAll(DESTINATION), ([, path]) => path!.split('/')).flat();
  return {
    files: new Set([...code.matchAll(PACKAGE_FILE), ...code.matchAll(OUTPUT_FILE)].map(([, name]) => name!)),
    words: new Set(code.match(/[\w@.-]+/g)),
    minifies: MINIFIER.test(code),
    directories: new Set([...packages.map((name) => name.split('/').at(-1)!), ...destinations]),
  };
}

export function explainCopiedFile(
  { workspace, file, site }: SourceDocument,
  { directory: parent, rest, name }: MissingPath,
): UncheckedReason | undefined {
  const packageDirectory = findPackageDirectory(workspace, file.parent);
  // A finished site already holds what was copied.
  if (!packageDirectory || (site.root.depth > packageDirectory.depth && !site.builder)) return undefined;
  const { files, directories, words, minifies } = workspace.query(readCopiedNames, packageDirectory);
  const mount = findMount(site, parent);
  const sitePath = mount && [
    ...mount.prefix.slice(site.subpath.length),
    ...mount.directory.getSegmentsTo(parent),
    ...rest,
  ];
  if (sitePath && isCopiedByScript(new ProjectReader(packageDirectory, workspace.sites.files), sitePath)) {
    return { code: 'copied-file' };
  }
  // The server of a front end is often the package around it.
  const outerPackageDirectory =
    packageDirectory === workspace.sites.getWorkspaceRoot(packageDirectory)
      ? packageDirectory
      : findPackageDirectory(workspace, packageDirectory.parent!);
  const isWritten = (server: Directory | undefined) =>
    server && isWrittenByServer(new ProjectReader(server, workspace.sites.files), sitePath ?? rest);
  if (isWritten(packageDirectory) || isWritten(outerPackageDirectory)) return { code: 'copied-file' };
  const [, stem, extension] = /^(.+)\.min(\.\w+)$/.exec(name) ?? [];
  if (minifies && site.project && stem && rest.length === 1 && parent.entries.has(stem + extension)) {
    return { code: 'minified-output' };
  }
  // In a generator's configuration, `to` is a link's destination and not a copy's.
  if (getRouteTable(site).isComplete && !isAsset(name)) return undefined;
  // A first directory that the build never names is a typo. If a mount has it, the page is in the wrong directory.
  const [first = ''] = rest;
  const isNew =
    (words.has(first) || directories.has(first)) && !site.mounts.some(({ directory }) => directory.entries.has(first));
  const isCopied =
    rest.length === 1
      ? files.has(name)
      : isNew && (files.has(name) || rest.slice(0, -1).some((at) => directories.has(at)));
  return isCopied && first !== 'node_modules' ? { code: 'copied-file' } : undefined;
}
