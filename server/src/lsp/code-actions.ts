import { CodeActionKind, type CodeAction, type Command } from 'vscode-languageserver';
import { CONVERT_SELECTION_COMMAND, FORMS, type Form } from '../../../shared/protocol.ts';
import { FORM_NAMES, formatCount } from '../../../shared/wording.ts';
import {
  countLinksWithoutSiteUrl,
  listQuickFixes,
  planFixAll,
  planSelectionConversion,
} from '../service/editor/code-actions.ts';
import type { EditorPlan, FileRange } from '../service/editor/results.ts';
import { COMMANDS, FIX_ALL_KIND, getRewriteKind } from './capabilities.ts';
import { toDiagnostic } from './diagnostics.ts';
import { canApply, toWorkspaceEdit } from './edits.ts';
import type { Session } from './session.ts';

function createAction(session: Session, action: CodeAction, plan: EditorPlan): CodeAction[] {
  if (!canApply(session, plan)) return [];
  if (!plan.hasOmittedFiles) return [{ ...action, edit: toWorkspaceEdit(session, plan) }];
  return [{ ...action, disabled: { reason: 'The file must be open in its actual encoding.' } }];
}

function createQuickFixActions(session: Session, at: FileRange): CodeAction[] {
  return listQuickFixes(session.service, at).flatMap(({ title, problem, isPreferred, plan }) =>
    createAction(
      session,
      { title, kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(problem)], isPreferred },
      plan,
    ),
  );
}

function createConversionActions(session: Session, at: FileRange, form: Form): CodeAction[] {
  const { service, client, documents } = session;
  const kind = getRewriteKind(form);
  const formatTitle = (linkCount: number) =>
    `Make ${linkCount === 1 ? 'the link' : formatCount(linkCount, 'link')} ${FORM_NAMES[form]}`;
  const conversion = planSelectionConversion(service, at, form);
  if (conversion) return createAction(session, { title: formatTitle(conversion.linkCount), kind }, conversion.plan);

  const linkCount = form === 'absolute' ? countLinksWithoutSiteUrl(service, at) : 0;
  if (linkCount === 0) return [];
  const title = formatTitle(linkCount);
  if (!client.isExtension) return [{ title, kind, disabled: { reason: 'Set "url" in hreflens.json first.' } }];
  return [
    { title, kind, command: { title, command: CONVERT_SELECTION_COMMAND, arguments: [documents.toLocation(at)] } },
  ];
}

function createFixAllActions(session: Session, path: string): CodeAction[] {
  const plan = planFixAll(session.service, path);
  return plan ? createAction(session, { title: 'Fix all links that need no guess', kind: FIX_ALL_KIND }, plan) : [];
}

function adaptActions({ client }: Session, actions: CodeAction[]): (CodeAction | Command)[] {
  if (client.codeActionLiterals) return actions.filter(({ disabled }) => client.disabledCodeActions || !disabled);
  if (!client.applyEdit) return [];
  return actions.flatMap(({ title, edit }) =>
    edit ? [{ title, command: COMMANDS.applyEdit, arguments: [title, edit] }] : [],
  );
}

export function registerCodeActions(session: Session): void {
  session.connection.onCodeAction(
    session.handleImmediately(({ textDocument, range, context: { only } }) => {
      const at = session.documents.toFileRange(textDocument.uri, range);
      if (!at) return [];
      const isRequested = (kind: string) =>
        only?.some((requestedKind) => `${kind}.`.startsWith(`${requestedKind}.`)) ?? kind !== FIX_ALL_KIND;
      return adaptActions(session, [
        ...(isRequested(CodeActionKind.QuickFix) ? createQuickFixActions(session, at) : []),
        ...FORMS.flatMap((form) =>
          isRequested(getRewriteKind(form)) ? createConversionActions(session, at, form) : [],
        ),
        ...(isRequested(FIX_ALL_KIND) ? createFixAllActions(session, at.path) : []),
      ]);
    }),
  );
}
