// What the client declares, and what the server offers to such a client.
import {
  CodeActionKind,
  MarkupKind,
  TextDocumentSyncKind,
  type InitializeParams,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { FORMS, type Form } from '../../../shared/protocol.ts';

export const FIX_ALL_KIND = 'source.fixAll.hreflens';
export const getRewriteKind = (form: Form): string => `refactor.rewrite.url.${form}`;

export const COMMANDS = {
  /** Takes a form, then a file's URI, or nothing for the workspace. */
  convert: 'hreflens.server.convert',
  /** Takes the site's current URL and its new URL. */
  migrate: 'hreflens.server.migrate',
  /** Takes a file's URI or `null` for the workspace, then optionally `ExternalOptions`. */
  checkExternalLinks: 'hreflens.server.checkExternalLinks',
  /** Takes a label and a `WorkspaceEdit`. It stands for a code action in a client without code action literals. */
  applyEdit: 'hreflens.server.applyEdit',
} as const;

export function readClientFeatures({ capabilities, clientInfo }: InitializeParams) {
  const { workspace, textDocument, experimental } = capabilities;
  return {
    /** The client implements the second part of shared/protocol.ts. */
    isExtension: (experimental as { hreflens?: unknown } | undefined)?.hreflens === true,
    applyEdit: workspace?.applyEdit === true,
    configuration: workspace?.configuration === true,
    configurationRegistration: workspace?.didChangeConfiguration?.dynamicRegistration === true,
    documentChanges: workspace?.workspaceEdit?.documentChanges === true,
    resourceOperations: workspace?.workspaceEdit?.resourceOperations ?? [],
    fileWatching: workspace?.didChangeWatchedFiles?.dynamicRegistration === true,
    inlayHintRefresh: workspace?.inlayHint?.refreshSupport === true,
    workspaceFolders: workspace?.workspaceFolders === true,
    codeActionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    disabledCodeActions: textDocument?.codeAction?.disabledSupport === true,
    definitionLinks: textDocument?.definition?.linkSupport === true,
    markdownHover: textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) === true,
    prepareRename: textDocument?.rename?.prepareSupport === true,
    /** Only VS Code and its forks read a size after an image's URL. */
    imageSizes: /code|cursor|windsurf/i.test(clientInfo?.name ?? ''),
  };
}

export type ClientFeatures = ReturnType<typeof readClientFeatures>;

const ALL_FILES = { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] };

export function createServerCapabilities(client: ClientFeatures): ServerCapabilities {
  const codeActionKinds = [CodeActionKind.QuickFix, ...FORMS.map(getRewriteKind), FIX_ALL_KIND];
  return {
    // The extension registers its own synchronization, for more documents than its other features.
    textDocumentSync: client.isExtension
      ? undefined
      : { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentLinkProvider: { resolveProvider: true },
    inlayHintProvider: true,
    completionProvider: { triggerCharacters: ['/', '#', '"', "'", '('] },
    // Without literals, an action is a command, which edits through `workspace/applyEdit`.
    codeActionProvider: client.codeActionLiterals ? { codeActionKinds } : client.applyEdit,
    executeCommandProvider: { commands: client.applyEdit ? Object.values(COMMANDS) : [COMMANDS.checkExternalLinks] },
    renameProvider: client.prepareRename ? { prepareProvider: true } : true,
    workspace: {
      workspaceFolders: { supported: true, changeNotifications: true },
      fileOperations: { willRename: ALL_FILES, didRename: ALL_FILES, didCreate: ALL_FILES, didDelete: ALL_FILES },
    },
  };
}
