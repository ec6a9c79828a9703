// The client's workspace folders and settings.
import {
  DidChangeConfigurationNotification,
  MessageType,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver';
import type { EditorSettings } from '../../../shared/settings.ts';
import { describeRecovery, recoverInterruptedWrites } from '../node/journal/recovery.ts';
import { getErrorMessage } from '../service/display.ts';
import type { EditorService } from '../service/editor/editor-service.ts';
import { readEditorSettings } from '../service/editor/settings.ts';
import type { ClientFeatures } from './capabilities.ts';
import { logError, showMessage } from './messages.ts';
import { uriToPath } from './uris.ts';

const SECTION = 'hreflens';

const getSection = (settings: unknown): unknown => (settings as Record<string, unknown> | null | undefined)?.[SECTION];

export class Configuration {
  editorSettings: EditorSettings = {};
  /** What is wrong with `editorSettings`. */
  errors: string[] = [];
  readonly #connection: Connection;
  readonly #client: ClientFeatures;
  readonly #service: EditorService;
  #folderUris: string[];
  /** The settings of a client that sends them without a request. */
  #pushedSettings: unknown;
  #loading: Promise<void> = Promise.resolve();

  constructor(connection: Connection, client: ClientFeatures, service: EditorService, params: InitializeParams) {
    const { workspaceFolders, rootUri, initializationOptions } = params;
    this.#connection = connection;
    this.#client = client;
    this.#service = service;
    const rootUris = rootUri ? [rootUri] : [];
    this.#folderUris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUris;
    this.#pushedSettings = getSection(initializationOptions) ?? initializationOptions;
    this.#apply(this.#folderUris, []);
  }

  /** Loads the settings, and again after each change, of which `onChange` is notified. */
  start(onChange: () => void): void {
    const [connection, client] = [this.#connection, this.#client];
    const reload = () => {
      this.#load();
      if (client.inlayHintRefresh) this.#loading.then(() => connection.languages.inlayHint.refresh()).catch(() => {});
      onChange();
    };
    this.#recoverWrites(this.#folderUris);
    this.#load();
    if (client.configurationRegistration) {
      connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(() => {});
    }
    if (client.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const removedPaths = new Set(removed.map(({ uri }) => uriToPath(uri)));
        const keptUris = this.#folderUris.filter((uri) => !removedPaths.has(uriToPath(uri)));
        this.#folderUris = [...keptUris, ...added.map(({ uri }) => uri)];
        this.#recoverWrites(added.map(({ uri }) => uri));
        reload();
      });
    }
    connection.onDidChangeConfiguration(({ settings }) => {
      this.#pushedSettings = getSection(settings) ?? this.#pushedSettings;
      reload();
    });
  }

  /** Resolves once the changes so far are applied to the service. */
  waitUntilLoaded(): Promise<void> {
    return this.#loading;
  }

  /** Undoes any batch that a killed `hreflens` command left half written, before the files are read. */
  #recoverWrites(folderUris: string[]): void {
    const showWarning = (text: string) => showMessage(this.#connection, MessageType.Warning, `hreflens: ${text}`);
    try {
      const recoveries = recoverInterruptedWrites(folderUris.flatMap((uri) => uriToPath(uri) ?? []));
      recoveries.flatMap(describeRecovery).forEach(showWarning);
    } catch (error) {
      showWarning(getErrorMessage(error));
    }
  }

  #load(): void {
    const folderUris = this.#folderUris;
    const items = [{ section: SECTION }, ...folderUris.map((scopeUri) => ({ section: SECTION, scopeUri }))];
    const response = this.#client.configuration && this.#connection.workspace.getConfiguration(items).catch(() => []);
    this.#loading = Promise.all([response, this.#loading])
      .then(([sections]) => this.#apply(folderUris, sections || []))
      .catch((error) => logError(this.#connection, error));
  }

  /** `sections` has the settings of the whole editor, then those of each of `folderUris`. */
  #apply(folderUris: string[], sections: unknown[]): void {
    const getSettings = (index: number) => sections[index] ?? this.#pushedSettings;
    const folders = folderUris.flatMap((uri, index) => {
      const path = uriToPath(uri);
      return path === undefined ? [] : [{ path, settings: getSettings(index + 1) }];
    });
    ({ settings: this.editorSettings, errors: this.errors } = readEditorSettings(getSettings(0)));
    this.#service.setWorkspaceFolders(folders);
  }
}
