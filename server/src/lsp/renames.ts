// `textDocument/rename`, and the edits for a move that the client makes.
import { isDeepStrictEqual } from 'node:util';
import type { FileRename, WorkspaceEdit } from 'vscode-languageserver';
import { MOVE_PARTICIPATION_REQUEST, type MoveParticipation, type Requests } from '../../../shared/protocol.ts';
import { formatCount } from '../../../shared/wording.ts';
import { DEFAULT_DELEGATION, type MoveDelegation } from '../service/editor/delegated-links.ts';
import { UserError } from '../service/editor/editor-service.ts';
import {
  findRenameRange,
  listRenameMoves,
  planEditorMove,
  planMoveWithRedirect,
  planRename,
  createAppliedTest,
} from '../service/editor/refactorings.ts';
import type { EditorPlan, Move } from '../service/editor/results.ts';
import { planRefactoring, toWorkspaceEdit } from './edits.ts';
import type { Session } from './session.ts';
import { pathToUri, uriToPath } from './uris.ts';

function toMoves(files: FileRename[]): Move[] {
  return files.flatMap(({ oldUri, newUri }) => {
    const [from, to] = [uriToPath(oldUri), uriToPath(newUri)];
    return from && to ? [{ from, to }] : [];
  });
}

/** A client other than the extension is taken to have TypeScript support that updates every import between scripts. */
async function getDelegation({ connection, client }: Session, moves: Move[]): Promise<MoveDelegation> {
  if (!client.isExtension || moves.length === 0) return DEFAULT_DELEGATION;
  const files = moves.map(({ from, to }) => ({ oldUri: pathToUri(from), newUri: pathToUri(to) }));
  const participation = await connection.sendRequest<MoveParticipation>(MOVE_PARTICIPATION_REQUEST, { files });
  return {
    scriptImports: participation.updatesImports ? 'in-projects' : 'none',
    markdownPaths: participation.markdownUris.flatMap((uri) => uriToPath(uri) ?? []),
  };
}

export function registerRenames(session: Session): void {
  const { connection, service, documents, client, configuration } = session;
  /**
   * A rename of a link's path sends its edits together with the move, because many clients send no `willRenameFiles`
   * for it. Those that do have applied the edits by then, and must not get them twice.
   */
  let sentRename: { moves: Move[]; isApplied: () => boolean } | undefined;

  function sendRename(plan: EditorPlan): WorkspaceEdit {
    sentRename = plan.moves.length > 0 ? { moves: plan.moves, isApplied: createAppliedTest(service, plan) } : undefined;
    return toWorkspaceEdit(session, plan);
  }

  function wereEditsSent(moves: Move[]): boolean {
    const rename = sentRename;
    sentRename = undefined;
    return rename !== undefined && isDeepStrictEqual(rename.moves, moves) && rename.isApplied();
  }

  async function confirmUpdate(fileCount: number): Promise<boolean> {
    // VS Code asks before it applies any extension's edits for a move.
    if (configuration.editorSettings.updateLinksOnMove !== 'prompt' || client.isExtension) return true;
    const question = `Update the links in ${formatCount(fileCount, 'file')}?`;
    const choice = await connection.window.showInformationMessage(question, { title: 'Update' }, { title: 'Leave' });
    return choice?.title === 'Update';
  }

  connection.onPrepareRename(
    session.handleImmediately((params) => {
      const at = documents.toFilePosition(params);
      return (at && findRenameRange(service, at)) ?? null;
    }),
  );

  connection.onRenameRequest(
    session.handleWhenSettled(async (params, token) => {
      const at = documents.toFilePosition(params);
      if (!at) return null;
      const delegation = await getDelegation(session, listRenameMoves(service, at, params.newName));
      const plan = await planRefactoring(
        session,
        token,
        (verifiedPaths) => planRename(service, at, params.newName, { delegation, verifiedPaths }),
        params.textDocument.uri,
      );
      if (!plan) return null;
      return sendRename(plan);
    }),
  );

  type RedirectRequest = Requests['hreflens/moveWithRedirect'];
  connection.onRequest(
    'hreflens/moveWithRedirect',
    session.handleWhenSettled(async (params: RedirectRequest['params'], token): Promise<RedirectRequest['result']> => {
      const [move] = toMoves([params]);
      if (!move) throw new UserError('oldUri and newUri must be file URIs.');
      const delegation = await getDelegation(session, [move]);
      const plan = await planRefactoring(session, token, (verifiedPaths) =>
        planMoveWithRedirect(service, move, { delegation, verifiedPaths }),
      );
      const creations = plan.creations.map(({ path, content }) => ({ uri: pathToUri(path), content }));
      return { edit: sendRename({ ...plan, creations: [] }), creations };
    }),
  );

  connection.workspace.onWillRenameFiles(
    session.handleWhenSettled(async ({ files }, token) => {
      const moves = toMoves(files);
      if (wereEditsSent(moves) || configuration.editorSettings.updateLinksOnMove === 'never') return null;
      const delegation = await getDelegation(session, moves);
      const plan = await planRefactoring(session, token, (verifiedPaths) =>
        planEditorMove(service, moves, { delegation, verifiedPaths }),
      );
      if (plan.files.length === 0) return null;
      const edit = toWorkspaceEdit(session, plan);
      return (await confirmUpdate(plan.files.length)) ? edit : null;
    }),
  );
}
