// Markup or CSS that is pasted into another file keeps the targets of its relative links.
import * as vscode from 'vscode';
import type { Server } from './server.ts';
import { PASTE_TARGETS } from './sources.ts';

const ORIGIN_MIME_TYPE = 'application/vnd.hreflens.origin';
const TEXT_MIME_TYPE = 'text/plain';
const TITLE = 'Paste and Update Links';
const KIND = vscode.DocumentDropOrPasteEditKind.Text.append('updateLinks', 'hreflens');

/** Where the clipboard's text came from. The file's whole text is kept, as it may change before the paste. */
interface Origin {
  uri: vscode.Uri;
  range: vscode.Range;
  before: string;
  rest: string;
}

function getOrigin(document: vscode.TextDocument, range: vscode.Range): Origin {
  const [text, start] = [document.getText(), document.offsetAt(range.start)];
  return { uri: document.uri, range, before: text.slice(0, start), rest: text.slice(start) };
}

/** VS Code reports a cut only after it removed the text, so `copied` is inserted again. */
function restoreSourceText({ before, rest }: Origin, copied: string): string {
  const startsWithCopiedText = rest.replaceAll('\r\n', '\n').startsWith(copied.replaceAll('\r\n', '\n'));
  return startsWithCopiedText ? before + rest : before + copied + rest;
}

/** A line that was copied with nothing selected is pasted above the cursor's line, as VS Code itself does. */
function pasteLine(line: string, uri: vscode.Uri, selections: readonly vscode.Range[]): vscode.DocumentPasteEdit {
  if (!selections.every(({ isEmpty }) => isEmpty)) return new vscode.DocumentPasteEdit(line, TITLE, KIND);
  const edit = new vscode.DocumentPasteEdit('', TITLE, KIND);
  edit.additionalEdit = new vscode.WorkspaceEdit();
  for (const { start } of selections) edit.additionalEdit.insert(uri, start.with({ character: 0 }), line);
  return edit;
}

export function registerPaste(server: Server): vscode.Disposable {
  const provider: vscode.DocumentPasteEditProvider = {
    prepareDocumentPaste(document, [range, ...otherRanges], clipboard) {
      if (!range || range.isEmpty || otherRanges.length > 0) return;
      clipboard.set(ORIGIN_MIME_TYPE, new vscode.DataTransferItem(getOrigin(document, range)));
    },

    async provideDocumentPasteEdits(document, selections, clipboard, _context, token) {
      const origin = clipboard.get(ORIGIN_MIME_TYPE)?.value as Origin | undefined;
      const copied = await clipboard.get(TEXT_MIME_TYPE)?.asString();
      const uri = document.uri.toString();
      if (!copied || !origin?.uri || origin.uri.toString() === uri) return undefined;

      const source = { uri: origin.uri.toString(), range: server.toProtocol.asRange(origin.range) };
      const sourceText = restoreSourceText(origin, copied);
      const rebased = await server.request('hreflens/rebase', { uri, source, sourceText }, token);
      if (rebased === null) return undefined;
      const isWholeLine = origin.range.isSingleLine && copied.endsWith('\n');
      if (isWholeLine) return [pasteLine(`${rebased}\n`, document.uri, selections)];
      return [new vscode.DocumentPasteEdit(rebased, TITLE, KIND)];
    },
  };
  return vscode.languages.registerDocumentPasteEditProvider(PASTE_TARGETS, provider, {
    providedPasteEditKinds: [KIND],
    copyMimeTypes: [ORIGIN_MIME_TYPE],
    pasteMimeTypes: [ORIGIN_MIME_TYPE],
  });
}
