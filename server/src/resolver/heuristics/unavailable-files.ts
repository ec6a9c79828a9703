// Files that may exist, but cannot be seen in this checkout.
import { Directory } from '../../fs/tree.ts';
import { declaresPackage, getPackageName } from '../packages.ts';
import type { PathHeuristic } from './heuristic.ts';
import type { MissingPath } from './missing-path.ts';

export const explainUnreadableDirectory: PathHeuristic = (_, { directory, name }) => {
  const entry = directory.entries.get(name);
  const { failure } = entry instanceof Directory ? entry : directory;
  return failure === undefined ? undefined : { code: 'unreadable-directory' };
};

/** Whether the path enters a `node_modules` that has no package.json beside it, and so will never be installed. */
export const isMisplacedPackage = ({ directory, rest }: MissingPath): boolean =>
  rest[0] === 'node_modules' && !directory.peek('package.json');

export const explainUninstalledPackage: PathHeuristic = ({ workspace, file }, missingPath) => {
  const { directory, rest } = missingPath;
  const [first, ...segments] = rest[0] === 'node_modules' ? rest : [directory.name, ...rest];
  const isDeclared =
    first === 'node_modules'
      ? declaresPackage(workspace, file.parent, getPackageName(segments))
      : rest[0] === 'bower_components' && directory.peek('bower.json');
  return isDeclared && !isMisplacedPackage(missingPath) ? { code: 'uninstalled-package' } : undefined;
};
