// Under `markdown.validate.enabled`, VS Code reports missing files and headings too.
import * as vscode from 'vscode';

const BUILT_IN_CODE = /^link\.no-such-(?:file|header)/;
const EQUIVALENT_CODES = new Set<unknown>(['missing-file', 'case-mismatch', 'missing-fragment']);

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

function removeDuplicates(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): vscode.Diagnostic[] {
  const builtIns = vscode.languages
    .getDiagnostics(uri)
    .filter(({ code }) => typeof code === 'string' && BUILT_IN_CODE.test(code));
  const builtInsByLine = Map.groupBy(builtIns, ({ range }) => range.start.line);
  return diagnostics.filter(
    ({ code, range }) =>
      !EQUIVALENT_CODES.has(code) ||
      !builtInsByLine.get(range.start.line)?.some((other) => other.range.intersection(range)),
  );
}

/** Hides each of our diagnostics for as long as VS Code reports the same link. */
export class DiagnosticFilter {
  readonly #entries = new Map<string, { all: vscode.Diagnostic[]; shown: vscode.Diagnostic[]; publish: Publish }>();
  readonly #listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.#refresh(uri)));

  readonly handleDiagnostics = (uri: vscode.Uri, all: vscode.Diagnostic[], publish: Publish): void => {
    const shown = removeDuplicates(uri, all);
    if (all.length > 0) this.#entries.set(uri.toString(), { all, shown, publish });
    else this.#entries.delete(uri.toString());
    publish(uri, shown);
  };

  /** Call it when the server stops. */
  clear(): void {
    this.#entries.clear();
  }

  dispose(): void {
    this.#listener.dispose();
  }

  #refresh(uri: vscode.Uri): void {
    const entry = this.#entries.get(uri.toString());
    if (!entry) return;
    const shown = removeDuplicates(uri, entry.all);
    if (shown.length === entry.shown.length && shown.every((each, index) => each === entry.shown[index])) return;
    entry.shown = shown;
    entry.publish(uri, shown);
  }
}
