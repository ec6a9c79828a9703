// Turns the service's plans into workspace edits that the client can apply safely.
import {
  LSPErrorCodes,
  MessageType,
  ResponseError,
  type CancellationToken,
  type CreateFile,
  type RenameFile,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { UNUPDATED_REFERENCES_NOTIFICATION, type UnupdatedReference } from '../../../shared/protocol.ts';
import { formatCount } from '../../../shared/wording.ts';
import { sanitizeText } from '../service/display.ts';
import { UserError } from '../service/editor/editor-service.ts';
import { FILE_START, type EditorPlan, type VerifiedPaths } from '../service/editor/results.ts';
import { showMessage } from './messages.ts';
import type { Session } from './session.ts';
import { pathToUri } from './uris.ts';

const MAX_MESSAGE_REFERENCE_COUNT = 3;

/** Whether the client supports the file operations of `plan`. */
export function canApply({ client }: Session, { creations, moves }: EditorPlan): boolean {
  const { resourceOperations } = client;
  return (
    (creations.length === 0 || resourceOperations.includes('create')) &&
    (moves.length === 0 || resourceOperations.includes('rename'))
  );
}

export function toWorkspaceEdit(session: Session, plan: EditorPlan): WorkspaceEdit {
  const { documents, client } = session;
  const { files, creations, moves } = plan;
  if (!canApply(session, plan)) throw new UserError('This editor cannot create or rename files for a language server.');
  if (!client.documentChanges && creations.length + moves.length === 0) {
    return { changes: Object.fromEntries(files.map(({ path, edits }) => [documents.getUri(path), edits])) };
  }
  const textChanges = files.map(({ path, edits }): TextDocumentEdit => {
    const uri = documents.getUri(path);
    return { textDocument: { uri, version: documents.getVersion(uri) }, edits };
  });
  const renameChanges = moves.map(({ from, to }): RenameFile => ({
    kind: 'rename',
    oldUri: pathToUri(from),
    newUri: pathToUri(to),
  }));
  const createChanges = creations.flatMap(({ path, content }): (CreateFile | TextDocumentEdit)[] => {
    const uri = pathToUri(path);
    const insertion = { textDocument: { uri, version: null }, edits: [{ range: FILE_START, newText: content }] };
    return [{ kind: 'create', uri }, ...(content === '' ? [] : [insertion])];
  });
  return { documentChanges: [...textChanges, ...renameChanges, ...createChanges] };
}

/** Has the client apply `edit`, and throws if it does not. */
export async function applyEdit({ connection, client }: Session, label: string, edit: WorkspaceEdit): Promise<void> {
  if (!client.applyEdit) throw new UserError('This editor does not support workspace/applyEdit.');
  const { applied, failureReason = 'no reason given' } = await connection.workspace.applyEdit({ label, edit });
  if (!applied) throw new UserError(`The editor did not apply the edit: ${failureReason}`);
}

function reportUnupdatedReferences({ connection, client, documents }: Session, plan: EditorPlan): void {
  const { unupdatedReferences } = plan;
  if (client.isExtension) {
    const references = unupdatedReferences.map(({ text, reason, ...at }): UnupdatedReference => ({
      ...documents.toLocation(at),
      text,
      reason,
    }));
    return void connection.sendNotification(UNUPDATED_REFERENCES_NOTIFICATION, { references });
  }
  if (unupdatedReferences.length === 0) return;
  const lines = unupdatedReferences.map(({ path, range, text, reason }) =>
    sanitizeText(`${path}:${range.start.line + 1}: ${text} was not updated: ${reason}`),
  );
  connection.console.warn(lines.join('\n'));
  const names = unupdatedReferences
    .slice(0, MAX_MESSAGE_REFERENCE_COUNT)
    .map(({ path, range }) => `${path.slice(path.lastIndexOf('/') + 1)}:${range.start.line + 1}`);
  const others = lines.length > names.length ? ', …' : '';
  const count = formatCount(lines.length, 'reference');
  showMessage(
    connection,
    MessageType.Warning,
    `${count} could not be updated: ${names.join(', ')}${others} (see the log)`,
  );
}

/**
 * Runs `createPlan`, and shows the references that its plan does not update. The extension first opens the edited files
 * in their actual encodings, and the plan is then computed again from those buffers. If that changes the document at
 * `positionUri`, the request's position is no longer valid.
 */
export async function planRefactoring<Plan extends EditorPlan | undefined>(
  session: Session,
  token: CancellationToken,
  createPlan: (verifiedPaths: VerifiedPaths) => Plan,
  positionUri?: string,
): Promise<Plan> {
  const { client, documents } = session;
  let plan = createPlan(undefined);
  if (plan && client.isExtension && plan.encodingChecks.length > 0) {
    const getPositionVersion = () => positionUri && documents.getVersion(positionUri);
    const [revision, positionVersion] = [documents.revision, getPositionVersion()];
    const verifiedPaths = await session.openInEncodings(plan.encodingChecks, { isForEdit: true });
    await session.waitUntilSettled(token);
    if (getPositionVersion() !== positionVersion) {
      throw new ResponseError(LSPErrorCodes.RequestFailed, 'The file was reopened in its encoding. Try again.');
    }
    const isPlanValid =
      !plan.hasOmittedFiles && verifiedPaths.size === plan.encodingChecks.length && documents.revision === revision;
    if (!isPlanValid) plan = createPlan(verifiedPaths);
  }
  if (plan) reportUnupdatedReferences(session, plan);
  return plan;
}
