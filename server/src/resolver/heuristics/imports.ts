// Imports that a bundler or a preprocessor may find by settings that were not read.
import { Directory } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { getContentType } from '../../url/content-types.ts';
import { getRelativePath } from '../link.ts';
import { findModule } from '../modules.ts';
import { declaresPackage } from '../packages.ts';
import type { LinkHeuristic } from './heuristic.ts';

const MAX_LOAD_PATH_DISTANCE = 4;
const EXPLICITLY_RELATIVE = /^\.\.?\//;

/** postcss-import inlines a stylesheet into its importer, and leaves its URLs unchanged. */
export const explainInlinedStylesheet: LinkHeuristic = (link) => {
  const { workspace, file } = link.document;
  if (link.role.expects === 'style' || !getLanguage(file)!.isStylesheet) return undefined;
  const isFoundFromParent = file.parent.parent?.find(getRelativePath(link)) !== undefined;
  return isFoundFromParent && declaresPackage(workspace, file.parent, 'postcss-import')
    ? { code: 'inlined-stylesheet' }
    : undefined;
};

export const explainPossibleAlias: LinkHeuristic = ({ document, reference }) => {
  const [first = ''] = reference.segments;
  if (EXPLICITLY_RELATIVE.test(reference.text) || document.file.parent.entries.has(first)) return undefined;
  const mayBeAlias = /^[@~^]/.test(first) || document.site.project?.unknown.aliases.includes(`${first}/`);
  return mayBeAlias ? { code: 'possible-alias' } : undefined;
};

/** A bare name may be in a directory that only the build knows, unless its first directory exists. */
export const explainLoadPath: LinkHeuristic = ({ document, reference: { segments, text }, role }) => {
  const { project } = document.site;
  const [first = ''] = segments;
  const isStylesheet = role.module || role.expects === 'style' || getContentType(segments.at(-1) ?? '') === 'style';
  if (!isStylesheet || EXPLICITLY_RELATIVE.test(text)) return undefined;
  const ancestors = document.file.parent.getAncestors().take(MAX_LOAD_PATH_DISTANCE);
  // A theme's modules have directories of the same names as the project's.
  const searched = [document.file.parent, ...(project?.themePrefixes.length === 0 ? project.loadPaths : [])];
  const mayBeOnLoadPath =
    text.includes('*') ||
    ancestors.some((directory) => findModule(directory, segments, role)) ||
    (segments.length <= 1
      ? role.module !== undefined || !first.includes('.')
      : !searched.some((directory) => directory.entries.get(first) instanceof Directory));
  return mayBeOnLoadPath ? { code: 'load-path' } : undefined;
};
