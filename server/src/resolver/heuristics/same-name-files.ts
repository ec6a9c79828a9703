// Where code decides a file's address, a link is broken only if the project has no file that it could mean.
import { isCode } from '../../url/content-types.ts';
import type { File, Directory } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { getCompiledSourceNames } from './build-output.ts';
import { findRelocatingPackage } from './relocated-pages.ts';
import { findFilesEndingWith, findFilesNamed } from '../files-by-name.ts';
import type { MissingPath } from './missing-path.ts';
import type { Link } from '../link.ts';
import { declaresPackage, findPackageDirectory, getPackageName } from '../packages.ts';
import type { SourceDocument } from '../source-document.ts';
import type { UncheckedReason } from '../reasons.ts';

/** A build may gather styles and scripts from any directory. Other files keep the directories that the link names. */
function hasFileFor({ document: { workspace, file }, reference: { segments } }: Link, scope: Directory): boolean {
  if (segments[0] === 'node_modules') return declaresPackage(workspace, file.parent, getPackageName(segments.slice(1)));
  const name = segments.at(-1)!;
  if (isCode(name)) {
    return [name, ...getCompiledSourceNames(name)].some(
      (source) => findFilesNamed(scope, source, workspace).length > 0,
    );
  }
  return findFilesEndingWith(scope, `/${segments.join('/')}`, workspace).length > 0;
}

function isServedByCode({ document, reference }: Link): boolean {
  const { project } = document.site;
  if (!project?.hasGuessedMounts && !(project?.stylesheetUrlRoots.length && document.language.isStylesheet)) {
    return false;
  }
  if (reference.form !== 'rootRelative' && document.placement.address) return false;
  // An asset pipeline may have further roots and drop directories, but it invents none.
  const mayServe = ({ path }: File) =>
    project.hasGuessedMounts || reference.segments.every((name) => path.split('/').includes(name));
  return findFilesNamed(project.directory, reference.segments.at(-1)!, document.workspace).some(mayServe);
}

export function explainSameNameFile(link: Link): UncheckedReason | undefined {
  const { document, reference } = link;
  const { file, site } = document;
  const { project } = site;
  if (reference.hasHost || reference.pathless || site.configuration.routed === false) return undefined;
  if (isServedByCode(link)) return { code: 'same-name-file' };
  if (reference.form !== 'relative') return undefined;
  const moved = [
    ...(project?.relocatedDirectories ?? []),
    ...(getLanguage(file)!.isStylesheet ? (project?.templateDirectories ?? []) : []),
  ];
  const scope = moved.some((directory) => directory.contains(file))
    ? project!.directory
    : findRelocatingPackage(document);
  return scope && hasFileFor(link, scope) ? { code: 'relocated-source' } : undefined;
}

/** A style or a script that the project has only as a source. */
export function explainSameNameSource(
  { workspace, file, site: { project } }: SourceDocument,
  { name, rest }: MissingPath,
): UncheckedReason | undefined {
  if (!project || !isCode(name)) return undefined;
  const findNamed = (other: string) => findFilesNamed(project.directory, other, workspace);
  // A package inside the project has a build of its own, but its own pages see its files where they are.
  const isPackaged = ({ parent }: File) => {
    const scope = findPackageDirectory(workspace, parent);
    return scope !== undefined && scope.depth > project.directory.depth && !scope.contains(file);
  };
  const isBuilt =
    findNamed(name).length > 0
      ? rest.length > 1 && findNamed(name).every(isPackaged)
      : !project.isBundler &&
        findNamed(name.replace('.min.', '.')).length === 0 &&
        getCompiledSourceNames(name).some((source) => findNamed(source).length > 0);
  return isBuilt ? { code: 'same-name-source' } : undefined;
}
