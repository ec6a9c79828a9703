// What an author waits for in a running server. Each scenario verifies its answer, and leaves the server idle.
import assert from 'node:assert/strict';
import path from 'node:path';
import {
  CodeActionKind,
  CodeActionRequest,
  CompletionRequest,
  DidCloseTextDocumentNotification,
  ReferencesRequest,
  RenameRequest,
  WillRenameFilesRequest,
  type Diagnostic,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { toUri } from '../lsp-client.ts';
import { formatCount } from '../markdown.ts';
import { measureDuration, type Sample } from '../sampling.ts';
import type { Editor } from './editor.ts';
import { HUB, HUB_PATH, PROBE_LINK } from './workspaces.ts';

export type Scenario = (editor: Editor) => Promise<Sample>;

const HUB_NAME = path.posix.basename(HUB.file);

function createSample(seconds: number, size: number, unit: string): Sample {
  assert.ok(size > 0, `The answer has no ${unit}`);
  return { seconds, outcome: `${formatCount(size)} ${unit}` };
}

/** A slip of one letter that differs from edit to edit, so that a remembered answer is of no use. */
function mistype(name: string, { page }: Editor): string {
  const at = 1 + (page.version % Math.floor(name.length / 2));
  return name.slice(0, at) + String.fromCharCode(97 + (page.version % 26)) + name.slice(at);
}

async function waitForIdle(editor: Editor, link: string): Promise<void> {
  await editor.typeLink(link);
  await editor.idle();
}

function waitForProblem(editor: Editor, code: string): Promise<Diagnostic> {
  const { line } = editor.linkRange.start;
  return editor.client.diagnostic(editor.page.uri, (found) => found.code === code && found.range.start.line === line);
}

const countFiles = (edit: WorkspaceEdit | null) =>
  edit?.documentChanges?.length ?? Object.keys(edit?.changes ?? {}).length;

export const editToDiagnostics: Scenario = async (editor) => {
  await waitForIdle(editor, PROBE_LINK);
  const { seconds } = await measureDuration(async () => {
    await editor.typeLink(`missing-${editor.page.version}.html`);
    await waitForProblem(editor, 'missing-file');
  });
  await editor.idle();
  return createSample(seconds, editor.client.diagnostics.get(editor.page.uri)!.length, 'diagnostics');
};

/** From the keystroke, as an editor asks. */
const createCompletionScenario =
  (typed: string, expected: string): Scenario =>
  async (editor) => {
    await waitForIdle(editor, typed.slice(0, -1));
    const { seconds, result } = await measureDuration(async () => {
      await editor.typeLink(typed);
      return editor.client.request(CompletionRequest.type, editor.atLinkEnd);
    });
    await editor.idle();
    const items = Array.isArray(result) ? result : (result?.items ?? []);
    assert.ok(
      items.some((item) => item.label.includes(expected)),
      `Completion after ${typed} lacks ${expected}`,
    );
    return createSample(seconds, items.length, 'items');
  };

export const completePath = createCompletionScenario(HUB_PATH.replace(HUB_NAME, ''), HUB_NAME);
export const completeFragment = createCompletionScenario(`${HUB_PATH}#`, HUB.id);

const createQuickFixScenario =
  (code: string, name: string): Scenario =>
  async (editor) => {
    await waitForIdle(editor, PROBE_LINK.replace(name, mistype(name, editor)));
    const diagnostic = await waitForProblem(editor, code);
    const { seconds, result } = await measureDuration(() =>
      editor.client.request(CodeActionRequest.type, {
        textDocument: { uri: editor.page.uri },
        range: diagnostic.range,
        context: { diagnostics: [diagnostic], only: [CodeActionKind.QuickFix] },
      }),
    );
    assert.ok(JSON.stringify(result).includes(name), `No quick fix for ${code} offers ${name}`);
    return createSample(seconds, result!.length, 'fixes');
  };

export const fixMissingFile = createQuickFixScenario('missing-file', HUB_NAME);
export const fixMissingId = createQuickFixScenario('missing-fragment', HUB.id);

/** Until every page that links to the id has its diagnostic. */
export const changeLinkedId: Scenario = async (editor) => {
  const { client } = editor;
  const countPagesMissingIt = () =>
    [...client.diagnostics.values()].filter((diagnostics) =>
      diagnostics.some(({ code, message }) => code === 'missing-fragment' && JSON.stringify(message).includes(HUB.id)),
    ).length;
  const hub = await client.open(path.join(editor.directory, HUB.file));
  await waitForIdle(editor, PROBE_LINK);
  const before = countPagesMissingIt();
  const idStart = hub.positionAt(hub.getText().indexOf(`id="${HUB.id}"`) + 'id="'.length);
  const { seconds } = await measureDuration(async () => {
    await client.edit(hub, { start: idStart, end: idStart }, 'x');
    await client.settled();
  });
  const affected = countPagesMissingIt() - before;
  // Closing discards the unsaved edit.
  await client.notify(DidCloseTextDocumentNotification.type, { textDocument: { uri: hub.uri } });
  await editor.idle();
  assert.equal(countPagesMissingIt(), before, 'Diagnostics outlived the edit that caused them');
  return createSample(seconds, affected, 'pages updated');
};

export const findReferences: Scenario = async (editor) => {
  await waitForIdle(editor, PROBE_LINK);
  const params = { ...editor.atLinkEnd, context: { includeDeclaration: false } };
  const { seconds, result } = await measureDuration(() => editor.client.request(ReferencesRequest.type, params));
  return createSample(seconds, result?.length ?? 0, 'references');
};

export const renameId: Scenario = async (editor) => {
  await waitForIdle(editor, PROBE_LINK);
  const params = { ...editor.atLinkEnd, newName: 'renamed' };
  const { seconds, result } = await measureDuration(() => editor.client.request(RenameRequest.type, params));
  return createSample(seconds, countFiles(result), 'files edited');
};

export const movePage: Scenario = async (editor) => {
  await waitForIdle(editor, PROBE_LINK);
  const oldUri = toUri(path.join(editor.directory, HUB.file));
  const files = [{ oldUri, newUri: toUri(path.join(editor.directory, HUB_NAME)) }];
  const { seconds, result } = await measureDuration(() =>
    editor.client.request(WillRenameFilesRequest.type, { files }),
  );
  return createSample(seconds, countFiles(result), 'files edited');
};
