import { DiagnosticSeverity, MessageType, type Connection, type Diagnostic } from 'vscode-languageserver';
import type { Level } from '../../../shared/problems.ts';
import type { ProblemUpdate } from '../service/editor/problem-tracker.ts';
import type { EditorProblem } from '../service/editor/results.ts';
import { NAME } from '../version.ts';
import type { Documents } from './documents.ts';
import { showMessage } from './messages.ts';

const SEVERITIES: Record<Level, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic({ range, level, code, message }: EditorProblem): Diagnostic {
  return { range, severity: SEVERITIES[level], code, source: NAME, message };
}

export class Publisher {
  readonly #connection: Connection;
  readonly #documents: Documents;
  /** The URI under which the client has each path's diagnostics, if it has any. */
  readonly #publishedUris = new Map<string, string>();
  #shownErrors = new Set<string>();

  constructor(connection: Connection, documents: Documents) {
    this.#connection = connection;
    this.#documents = documents;
  }

  publish({ path, problems }: ProblemUpdate): void {
    const [uri, previousUri] = [this.#documents.getUri(path), this.#publishedUris.get(path)];
    if (previousUri && previousUri !== uri) {
      void this.#connection.sendDiagnostics({ uri: previousUri, diagnostics: [] });
    }
    const version = this.#documents.getVersion(uri) ?? undefined;
    void this.#connection.sendDiagnostics({ uri, version, diagnostics: problems.map(toDiagnostic) });
    if (problems.length > 0) this.#publishedUris.set(path, uri);
    else this.#publishedUris.delete(path);
  }

  /** Shows those of `messages` that the previous call did not have. */
  showErrors(messages: string[]): void {
    const errors = new Set(messages);
    for (const message of errors.difference(this.#shownErrors)) {
      showMessage(this.#connection, MessageType.Error, `${NAME}: ${message}`);
    }
    this.#shownErrors = errors;
  }
}
