// VS Code keeps at most 60 documents open for extensions, for three minutes. It then opens one again in the default
// encoding to apply an edit, or to undo it. The API cannot retain a document, but VS Code does so for as long as a
// `vscode.executeInlayHintProvider` command runs on it, so this starts one that it does not answer.
import * as vscode from 'vscode';

const EMPTY_RANGE = new vscode.Range(0, 0, 0, 0);

interface Retention {
  started: PromiseWithResolvers<void>;
  released: PromiseWithResolvers<undefined>;
}

export class DocumentRetainer {
  readonly #retentions = new Map<string, Retention>();
  #registrations: vscode.Disposable | undefined;

  /** Keeps the document at `uri` open until its file is moved or deleted. */
  async retain(uri: vscode.Uri): Promise<void> {
    const key = uri.toString();
    if (this.#retentions.has(key)) return this.#retentions.get(key)!.started.promise;
    this.#registrations ??= this.#register();
    const retention: Retention = { started: Promise.withResolvers(), released: Promise.withResolvers() };
    this.#retentions.set(key, retention);
    const fail = (cause: unknown) => {
      retention.started.reject(new Error(`Could not keep ${key} open.`, { cause }));
      if (this.#retentions.get(key) === retention) this.#retentions.delete(key);
    };
    vscode.commands.executeCommand('vscode.executeInlayHintProvider', uri, EMPTY_RANGE).then(fail, fail);
    return retention.started.promise;
  }

  dispose(): void {
    this.#registrations?.dispose();
    for (const { released } of this.#retentions.values()) released.resolve(undefined);
  }

  #register(): vscode.Disposable {
    const provideInlayHints = (document: vscode.TextDocument, range: vscode.Range) => {
      const retention = range.isEmpty ? this.#retentions.get(document.uri.toString()) : undefined;
      retention?.started.resolve();
      return retention?.released.promise;
    };
    return vscode.Disposable.from(
      vscode.languages.registerInlayHintsProvider({ scheme: 'file' }, { provideInlayHints }),
      vscode.workspace.onDidRenameFiles(({ files }) => this.#release(files.map(({ oldUri }) => oldUri))),
      vscode.workspace.onDidDeleteFiles(({ files }) => this.#release(files)),
    );
  }

  /** Releases the documents at or below `uris`. */
  #release(uris: readonly vscode.Uri[]): void {
    const removedKeys = new Set(uris.map(String));
    for (const [key, { released }] of this.#retentions) {
      const ancestorKeys = Array.from(`${key}/`.matchAll(/\//g), ({ index }) => key.slice(0, index));
      if (!ancestorKeys.some((ancestorKey) => removedKeys.has(ancestorKey))) continue;
      this.#retentions.delete(key);
      released.resolve(undefined);
    }
  }
}
