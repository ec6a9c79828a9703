// What the Python frameworks share.
import { getSetting, type Call } from '../evaluation/values.ts';
import type { FrameworkConfig } from '../framework.ts';
import { matchAnyDepth, type ProjectReader } from '../project-reader.ts';

export const PYTHON_PROJECT_FILES = [
  'requirements.txt',
  'pyproject.toml',
  'Pipfile',
  'setup.py',
  'app.py',
  'main.py',
  'wsgi.py',
];

export const PYTHON_APPLICATION = {
  templateDirectories: matchAnyDepth('templates'),
  ownedDirectories: [],
  isServer: true,
} satisfies FrameworkConfig;

const ENTRY_MODULE = /^(?:__init__|app|application|main|wsgi|asgi|server|web|run|factory|api|routes|views)\.py$/;

/** Returns the calls in the modules near the top of the project whose text matches `pattern`. */
export function listApplicationCalls(project: ProjectReader, pattern: RegExp): Call[] {
  return [...project.findFiles(/\.py$/), ...project.findFiles(ENTRY_MODULE, '*', '*/*')]
    .filter((file) => !/(?:^|\/)(?:tests?|examples?)[/_]/.test(project.getRelativePath(file)))
    .filter((file) => pattern.test(project.readText(file)))
    .flatMap((file) => project.evaluatePython(file).calls);
}

/** Returns the argument that is passed as `keyword`, or at `index`. */
export const getArgument = ({ args, keywords }: Call, keyword: string, index = Infinity): unknown =>
  Object.hasOwn(keywords, keyword) || index >= args.length ? getSetting(keywords, keyword) : args[index];
