// `workspace/executeCommand`: the operations that any client can run without knowing the custom requests.
import {
  CancellationTokenSource,
  MessageType,
  type CancellationToken,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { formatExternalSummary, isExternalPassClean, type ExternalOptions } from '../../../shared/external-links.ts';
import type { Form, Requests } from '../../../shared/protocol.ts';
import { FORM_NAMES } from '../../../shared/wording.ts';
import { UserError } from '../service/editor/editor-service.ts';
import { planEditorConversion, planEditorMigration } from '../service/editor/refactorings.ts';
import type { EditorPlan } from '../service/editor/results.ts';
import { COMMANDS } from './capabilities.ts';
import { applyEdit, planRefactoring, toWorkspaceEdit } from './edits.ts';
import { checkExternalLinks } from './external-links.ts';
import { showMessage } from './messages.ts';
import type { Session } from './session.ts';

export function planConversion(
  session: Session,
  token: CancellationToken,
  form: Form,
  uri: string | null | undefined,
): Promise<EditorPlan> {
  const path = session.documents.getScopePath(uri);
  return planRefactoring(session, token, (verifiedPaths) =>
    planEditorConversion(session.service, form, path, verifiedPaths),
  );
}

export function planMigration(
  session: Session,
  token: CancellationToken,
  { from, to, uri }: Requests['hreflens/migrate']['params'],
): Promise<EditorPlan> {
  const path = session.documents.getScopePath(uri);
  return planRefactoring(session, token, (verifiedPaths) =>
    planEditorMigration(session.service, { from, to }, path, verifiedPaths),
  );
}

async function applyPlan(session: Session, label: string, plan: EditorPlan): Promise<void> {
  if (plan.files.length + plan.creations.length > 0) await applyEdit(session, label, toWorkspaceEdit(session, plan));
}

async function runCommand(session: Session, token: CancellationToken, command: string, args: unknown[]): Promise<void> {
  switch (command) {
    case COMMANDS.convert: {
      const [form, uri] = args as [Form, (string | null)?];
      const plan = await planConversion(session, token, form, uri);
      return applyPlan(session, `Make links ${FORM_NAMES[form]}`, plan);
    }
    case COMMANDS.migrate: {
      const [from, to] = args.map(String) as [string, string];
      return applyPlan(session, `Migrate to ${to}`, await planMigration(session, token, { from, to }));
    }
    case COMMANDS.checkExternalLinks: {
      const [uri, options] = args as [(string | null)?, Partial<ExternalOptions>?];
      const progress = await session.connection.window.createWorkDoneProgress();
      const source = new CancellationTokenSource();
      for (const each of [token, progress.token]) each.onCancellationRequested(() => source.cancel());
      const summary = await checkExternalLinks(session, { uri: uri ?? undefined, options }, progress, source.token);
      const type = isExternalPassClean(summary) ? MessageType.Info : MessageType.Warning;
      return showMessage(session.connection, type, formatExternalSummary(summary));
    }
    case COMMANDS.applyEdit:
      return applyEdit(session, ...(args as [string, WorkspaceEdit]));
    default:
      throw new UserError(`The command must be one of ${Object.values(COMMANDS).join(', ')}.`);
  }
}

export function registerCommands(session: Session): void {
  session.connection.onExecuteCommand(
    session.handleWhenSettled(async ({ command, arguments: args = [] }, token) => {
      await runCommand(session, token, command, args);
      return null;
    }),
  );
}
