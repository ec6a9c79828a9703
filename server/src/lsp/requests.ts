// The custom requests of shared/protocol.ts.
import type { CancellationToken, GenericRequestHandler } from 'vscode-languageserver';
import type { LinkLocation, Requests } from '../../../shared/protocol.ts';
import { planSelectionConversion } from '../service/editor/code-actions.ts';
import { createLinksSnippet, getHighlightUrl, listAddresses, rebaseText } from '../service/editor/link-text.ts';
import { MissingSiteUrlError, planSiteUrl } from '../service/editor/refactorings.ts';
import {
  listBrokenTargets,
  listFileLinks,
  listOrphanPaths,
  summarizeSite,
  type LinkRow,
} from '../service/editor/views.ts';
import { planConversion, planMigration } from './commands.ts';
import { toWorkspaceEdit } from './edits.ts';
import { checkExternalLinks } from './external-links.ts';
import type { Session } from './session.ts';

/** renames.ts has the remaining one. */
type Handlers = {
  [Method in Exclude<keyof Requests, 'hreflens/moveWithRedirect'>]: (
    params: Requests[Method]['params'],
    token: CancellationToken,
  ) => Promise<Requests[Method]['result']>;
};

export function registerRequests(session: Session): void {
  const { connection, service, documents } = session;

  function toLinkLocation({ link, verdict, reason, targetPath, ...at }: LinkRow): LinkLocation {
    return { ...documents.toLocation(at), link, verdict, reason, target: targetPath && documents.getUri(targetPath) };
  }

  const handlers: Handlers = {
    'hreflens/settled': session.handleWhenSettled(() => null),

    'hreflens/site': session.handleImmediately(({ uri }) => {
      const path = documents.getPath(uri);
      const site = path && summarizeSite(service, path);
      if (!site) return null;
      const { settingsPath, ...summary } = site;
      return { ...summary, settingsUri: documents.getUri(settingsPath) };
    }),

    'hreflens/brokenLinks': session.handleWhenSettled(() =>
      listBrokenTargets(service).map(({ target, links }) => ({ target, links: links.map(toLinkLocation) })),
    ),

    'hreflens/fileLinks': session.handleWhenSettled(({ uri }) => {
      const path = documents.getPath(uri);
      const { outgoing = [], incoming = [] } = path ? listFileLinks(service, path) : {};
      return { outgoing: outgoing.map(toLinkLocation), incoming: incoming.map(toLinkLocation) };
    }),

    'hreflens/orphans': session.handleWhenSettled(() => listOrphanPaths(service).map((path) => documents.getUri(path))),

    'hreflens/convert': session.handleWhenSettled(async ({ uri, range, form }, token) => {
      if (uri && range) {
        const at = documents.toFileRange(uri, range);
        const conversion = at && planSelectionConversion(service, at, form);
        return { edit: conversion ? toWorkspaceEdit(session, conversion.plan) : {} };
      }
      try {
        return { edit: toWorkspaceEdit(session, await planConversion(session, token, form, uri)) };
      } catch (error) {
        if (!(error instanceof MissingSiteUrlError)) throw error;
        return { edit: {}, needsUrl: documents.getUri(error.sourcePath) };
      }
    }),

    'hreflens/migrate': session.handleWhenSettled(async (params, token) =>
      toWorkspaceEdit(session, await planMigration(session, token, params)),
    ),

    'hreflens/checkExternalLinks': session.handleWhenSettled((params, token) =>
      checkExternalLinks(session, params, connection.window.attachWorkDoneProgress(params.workDoneToken), token),
    ),

    'hreflens/saveUrl': session.handleImmediately(({ uri, url }) =>
      toWorkspaceEdit(session, planSiteUrl(service, session.documents.getScopePath(uri)!, url)),
    ),

    'hreflens/addresses': session.handleImmediately(({ uri, position, from }) => {
      const path = documents.getPath(uri);
      return path ? listAddresses(service, path, position, from && documents.getPath(from)) : {};
    }),

    'hreflens/highlight': session.handleImmediately(({ uri, range }) => {
      const passage = documents.toFileRange(uri, range);
      return (passage && getHighlightUrl(service, passage)) ?? null;
    }),

    'hreflens/rebase': session.handleImmediately(({ uri, source, sourceText }) => {
      const [sourceRange, targetPath] = [documents.toFileRange(source.uri, source.range), documents.getPath(uri)];
      return (sourceRange && targetPath && rebaseText(service, sourceRange, sourceText, targetPath)) ?? null;
    }),

    'hreflens/linkTo': session.handleImmediately(({ uri, position, targets }) => {
      const at = documents.toFilePosition({ textDocument: { uri }, position });
      const targetPaths = targets.flatMap((target) => documents.getPath(target) ?? []);
      return (at && createLinksSnippet(service, at, targetPaths)) ?? null;
    }),
  };

  for (const [method, handler] of Object.entries<GenericRequestHandler<unknown, unknown>>(handlers)) {
    connection.onRequest(method, handler);
  }
}
