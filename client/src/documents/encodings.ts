// VS Code decodes a file by `files.encoding`, not by the file's declaration, and encodes all of it again on save.
import * as vscode from 'vscode';
import type { DocumentEncoding } from '../../../shared/protocol.ts';
import type { DocumentRetainer } from './document-retainer.ts';

/** Fewer than the number of documents that VS Code keeps open for extensions. */
const BATCH_SIZE = 16;

/** VS Code's names for an encoding of the Encoding Standard, where they are not its name without punctuation. */
const ENCODING_IDS: Record<string, string[]> = {
  'UTF-8': ['utf8', 'utf8bom'],
  // VS Code's windows1252 loses the five bytes that Windows does not assign.
  'windows-1252': ['windows1252', 'iso88591'],
  Big5: ['cp950', 'big5hkscs'],
  GBK: ['gbk', 'gb18030'],
  IBM866: ['cp866'],
  'ISO-2022-JP': [],
  'ISO-8859-8-I': ['iso88598'],
  macintosh: ['macroman'],
};

const listEncodingIds = (name: string) => ENCODING_IDS[name] ?? [name.toLowerCase().replace(/[-_]/g, '')];

function isUtf8ByDefault(uri: vscode.Uri): boolean {
  const settings = vscode.workspace.getConfiguration('files', uri);
  const hasLanguageOverride = (key: string) => Boolean(settings.inspect(key)?.languageIds?.length);
  return (
    listEncodingIds('UTF-8').includes(settings.get('encoding', 'utf8')) &&
    !settings.get('autoGuessEncoding') &&
    !['encoding', 'autoGuessEncoding'].some(hasLanguageOverride)
  );
}

/** Whether a save in `encoding` reproduces `bytes`, and can represent `insertedText`. */
async function isLossless(bytes: Uint8Array, insertedText: string, encoding: string): Promise<boolean> {
  const { decode, encode } = vscode.workspace;
  const text = await decode(bytes, { encoding });
  if (Buffer.compare(await encode(text, { encoding }), bytes) !== 0) return false;
  return insertedText === '' || (await decode(await encode(insertedText, { encoding }), { encoding })) === insertedText;
}

async function openLosslessly(
  { uri: uriText, encoding, insertedText, isBufferRequired }: DocumentEncoding,
  openDocument: vscode.TextDocument | undefined,
  retainer: DocumentRetainer | undefined,
): Promise<boolean> {
  const uri = vscode.Uri.parse(uriText);
  const encodingIds = encoding === undefined ? [] : listEncodingIds(encoding);
  const isDecodedAsUtf8 = isUtf8ByDefault(uri) && (openDocument?.encoding.startsWith('utf8') ?? true);
  if (!isBufferRequired && isDecodedAsUtf8) return true;

  const bytes = await vscode.workspace.fs.readFile(uri);
  // The user's choice of encoding stands, unless it loses bytes or would write new text in another than the file's.
  const currentId = (openDocument ?? (encoding ? undefined : await vscode.workspace.openTextDocument(uri)))?.encoding;
  const mayKeepCurrent =
    currentId !== undefined && (!encoding || insertedText === '' || encodingIds.includes(currentId));
  const candidateIds = [...(mayKeepCurrent ? [currentId] : []), ...(openDocument?.isDirty ? [] : encodingIds)];
  for (const id of new Set(candidateIds)) {
    if (!(await isLossless(bytes, insertedText, id))) continue;
    const document = await vscode.workspace.openTextDocument(uri, { encoding: id });
    await retainer?.retain(uri);
    return !document.isClosed && document.encoding === id;
  }
  return false;
}

/** Opens each of `documents` so that a save keeps its bytes, and returns the URIs for which that succeeded. */
export async function openInEncodings(
  documents: DocumentEncoding[],
  retainer: DocumentRetainer | undefined,
  log: vscode.LogOutputChannel,
): Promise<string[]> {
  const openDocuments = new Map(vscode.workspace.textDocuments.map((document) => [document.uri.toString(), document]));
  const openedUris: string[] = [];
  async function open(document: DocumentEncoding): Promise<void> {
    const openDocument = openDocuments.get(vscode.Uri.parse(document.uri).toString());
    try {
      const isOpened = await openLosslessly(document, openDocument?.isClosed ? undefined : openDocument, retainer);
      if (isOpened) openedUris.push(document.uri);
    } catch (error) {
      log.warn(`Could not open ${document.uri} as ${document.encoding}:`, error);
    }
  }
  for (let start = 0; start < documents.length; start += BATCH_SIZE) {
    await Promise.all(documents.slice(start, start + BATCH_SIZE).map(open));
  }
  return openedUris;
}
