// Runs the incremental checker step by step, and returns each file's problems when they change.
import { getErrorMessage } from '../../fs/file-system.ts';
import { File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import { StaleSourceError } from '../../resolver/workspace.ts';
import type { Problem } from '../../rules/rule.ts';
import type { SettingsError } from '../../site/configuration.ts';
import { SourceText } from '../../text/source-text.ts';
import { maskSecrets } from '../../url/secrets.ts';
import type { EditorService } from './editor-service.ts';
import { FILE_START, type EditorProblem } from './results.ts';

export interface ProblemUpdate {
  path: string;
  problems: EditorProblem[];
}

export interface CheckStep {
  update?: ProblemUpdate;
  /** The caller scans these before the next step, on any number of threads. */
  filesToScan?: File[];
  /** An internal error, for the log. The remaining work continues. */
  error?: unknown;
}

export function toEditorProblem({ text }: SourceDocument, problem: Problem): EditorProblem {
  const { level, code, message } = problem;
  return { range: text.toRange(problem), level, code, message: maskSecrets(message) };
}

const createError = (code: string, message: string, range = FILE_START): EditorProblem => ({
  range,
  level: 'error',
  code,
  message: maskSecrets(message),
});

export class ProblemTracker {
  readonly #service: EditorService;
  /** Identifies the problems last returned for each file that has any. */
  readonly #fingerprints = new Map<File, string>();
  #invalidSettingsFiles = new Set<File>();
  readonly #directoryErrors: string[] = [];

  constructor(service: EditorService) {
    this.#service = service;
  }

  /** Does one small piece of the pending work. Returns `undefined` if there is none. */
  runStep(scope: 'workspace' | 'open-files'): CheckStep | undefined {
    const { incrementalChecker } = this.#service;
    const step = scope === 'workspace' ? incrementalChecker.step() : incrementalChecker.stepOpenFile();
    if (step?.kind === 'scan') return { filesToScan: step.files };
    if (step?.kind === 'failed') {
      if (step.entry instanceof File) return this.#reportFailure(step.entry, step.error);
      this.#directoryErrors.push(`${step.entry.path} was not checked in full: ${getErrorMessage(step.error)}`);
      return { error: step.error };
    }
    if (step?.kind !== 'checked') return step && {};
    try {
      return { update: this.#reportProblems(step.file, step.document, step.report?.problems ?? []) };
    } catch (error) {
      return this.#reportFailure(step.file, error);
    }
  }

  /** Call it once no step is left. `messages` are the errors that have no position in a file. */
  finishRound(): { updates: ProblemUpdate[]; messages: string[] } {
    const { incrementalChecker } = this.#service;
    const settingsErrors = this.#listSettingsErrors();
    const messages = [
      ...settingsErrors.filter(({ file }) => !file).map(({ origin, message }) => `in ${origin}, ${message}`),
      ...incrementalChecker.unreadableDirectories.map(({ path, failure }) => `cannot read ${path}: ${failure}`),
      ...this.#directoryErrors.splice(0),
    ];
    return { updates: this.#reportSettingsErrors(settingsErrors), messages };
  }

  #listSettingsErrors(): SettingsError[] {
    try {
      return [...this.#service.settingsErrors, ...this.#service.parseFailures];
    } catch {
      // The check of each source that these settings govern has reported the same internal error.
      return [];
    }
  }

  #reportProblems(file: File, document: SourceDocument | undefined, problems: Problem[]): ProblemUpdate | undefined {
    const cause = document?.scan.extras?.failure;
    const fingerprint =
      problems.map(({ start, end, level, message }) => `${start} ${end} ${level} ${message}`).join() + (cause ?? '');
    return this.#createUpdate(file, fingerprint && `${file.version} ${fingerprint}`, () => [
      ...(cause ? [createError('unreadable', `This file was not checked in full: ${cause}`)] : []),
      ...problems.map((problem) => toEditorProblem(document!, problem)),
    ]);
  }

  /** A source that could not be checked must not look clean. */
  #reportFailure(file: File, error: unknown): CheckStep {
    const message = `This file was not checked: ${getErrorMessage(error)}`;
    const update = this.#createUpdate(file, message, () => [createError('unreadable', message)]);
    return { update, error: error instanceof StaleSourceError ? undefined : error };
  }

  #reportSettingsErrors(settingsErrors: SettingsError[]): ProblemUpdate[] {
    const { workspace } = this.#service;
    const errorsByFile = Map.groupBy(settingsErrors, ({ file }) => file);
    const previousFiles = this.#invalidSettingsFiles;
    this.#invalidSettingsFiles = new Set(errorsByFile.keys().filter((file) => file !== undefined));
    return [...this.#invalidSettingsFiles.union(previousFiles)].flatMap((file) => {
      const errors = errorsByFile.get(file) ?? [];
      const content = errors.length > 0 ? workspace.sites.files.readText(file) : '';
      const text = new SourceText(Buffer.from(content));
      const toPosition = (index: number) => text.toPosition(Buffer.byteLength(content.slice(0, index)));
      const problems = errors.map(({ message, offset = 0, length = 0 }) =>
        createError('settings', message, { start: toPosition(offset), end: toPosition(offset + length) }),
      );
      return this.#createUpdate(file, errors.length > 0 ? JSON.stringify(problems) : '', () => problems) ?? [];
    });
  }

  /** An open source always gets an update, so that a client can tell that its edit was analysed. */
  #createUpdate(file: File, fingerprint: string, listProblems: () => EditorProblem[]): ProblemUpdate | undefined {
    const isOpenSource = file.buffer !== undefined && getLanguage(file) !== undefined;
    if (!isOpenSource && (this.#fingerprints.get(file) ?? '') === fingerprint) return undefined;
    const problems = listProblems();
    if (fingerprint === '') this.#fingerprints.delete(file);
    else this.#fingerprints.set(file, fingerprint);
    return { path: file.path, problems };
  }
}
