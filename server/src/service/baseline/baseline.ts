// Finds the baseline that applies to a source, and matches the source's problems against it.
import { BASELINE_FILE_NAME } from '../../../../shared/settings.ts';
import { UserError } from '../../features/edits/change.ts';
import { getErrorMessage } from '../../fs/file-system.ts';
import { hasGit } from '../../fs/git/repository.ts';
import type { Directory, File } from '../../fs/tree.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import type { Problem } from '../../rules/rule.ts';
import { truncateText } from '../../url/display.ts';
import { parseBaseline, type BaselineEntries, type BaselineEntry } from './baseline-file.ts';

const MAX_SUBJECT_LENGTH = 200;

/** Returns the baseline's key for a link or other marked `text`. It is the same for CRLF and LF checkouts. */
export const getProblemSubject = (text: string): string =>
  truncateText(text.replaceAll('\r\n', '\n'), MAX_SUBJECT_LENGTH);

/** An editor may have opened only a part of a repository, so the baseline may be above `workspaceRoot`. */
export const findBaselineFile = (workspaceRoot: Directory): File | undefined =>
  workspaceRoot.peek(BASELINE_FILE_NAME) ?? workspaceRoot.getAncestors().find(hasGit)?.peek(BASELINE_FILE_NAME);

export const listBaselineFiles = ({ options }: Workspace): File[] => [
  ...new Set(options.directories.flatMap((directory) => findBaselineFile(directory) ?? [])),
];

export const getBaselineKey = (directory: Directory, path: string): string =>
  path.slice(directory.getChildPath('').length);

/** Throws a `UserError` that names the file as `displayPath` if it is damaged. */
export function readBaseline(workspace: Workspace, file: File, displayPath = file.name): BaselineEntries {
  try {
    return parseBaseline(workspace.getText(file).bytes.toString());
  } catch (error) {
    const advice = 'restore it, or delete it and run hreflens check --update-baseline';
    throw new UserError(`${displayPath} is not a valid baseline: ${getErrorMessage(error)}; ${advice}`);
  }
}

export interface BaselineMatch {
  /** Maps each suppressed problem to its entry. */
  suppressed: Map<Problem, BaselineEntry>;
  /** The entries that record more problems than there are. */
  staleEntries: BaselineEntry[];
}

/** An entry with count N suppresses the first N problems with its code and link. */
export function matchBaseline(document: SourceDocument, problems: Problem[], entries: BaselineEntry[]): BaselineMatch {
  const remaining = new Map(entries.map((entry) => [`${entry.code} ${entry.link}`, { entry, count: entry.count }]));
  const suppressed = new Map<Problem, BaselineEntry>();
  for (const problem of problems) {
    const subject = getProblemSubject(problem.linkCheck?.link.displayText ?? document.text.slice(problem));
    const match = remaining.get(`${problem.code} ${subject}`);
    if (match && match.count-- > 0) suppressed.set(problem, match.entry);
  }
  return {
    suppressed,
    staleEntries: [...remaining.values()].filter(({ count }) => count > 0).map(({ entry }) => entry),
  };
}
