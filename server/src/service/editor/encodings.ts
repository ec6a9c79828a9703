// An editor decodes a file by its own settings and encodes all of it again on save. This decides where that is safe.
import { isAscii, isUtf8 } from 'node:buffer';
import type { FileEdits } from '../../features/edits/change.ts';
import type { File } from '../../fs/tree.ts';
import { detectEncoding, percentEncodeNonAscii } from '../../languages/encoding.ts';
import { getLanguage } from '../../languages/registry.ts';
import { StaleSourceError } from '../../resolver/workspace.ts';
import type { EditorService } from './editor-service.ts';
import type { EncodingCheck } from './results.ts';

const REPLACEMENT_CHARACTER = '\uFFFD';
const ESCAPE = 0x1b;

interface FileEncoding {
  /** What the BOM or the file's own declaration says, else UTF-8. */
  declared: string;
  /** See `EncodingCheck.encoding`. It is UTF-8 under a stale declaration. */
  actual: string | undefined;
  /** Every ASCII-compatible encoding decodes the file to the same text. */
  isAsciiText: boolean;
  /** The editor's buffer has replacement characters for bytes of the file, so saving it destroys them. */
  isBufferLossy: boolean;
}

/** Returns `undefined` if `file` exists only as a buffer. */
function inspectEncoding({ workspace }: EditorService, file: File): FileEncoding | undefined {
  let bytes: Buffer;
  try {
    bytes = workspace.read(file);
  } catch (error) {
    if (file.buffer && error instanceof StaleSourceError) return undefined;
    throw error;
  }
  const declared = detectEncoding(bytes, getLanguage(file));
  const isAsciiCompatible = !declared.startsWith('UTF-16') && !(declared === 'ISO-2022-JP' && bytes.includes(ESCAPE));
  const isAsciiText = isAsciiCompatible && isAscii(bytes);
  const isUtf8Text = isAsciiCompatible && isUtf8(bytes);
  const legacyEncoding = declared === 'UTF-8' ? undefined : declared;
  const nonAsciiEncoding = isUtf8Text ? 'UTF-8' : legacyEncoding;
  return {
    declared,
    actual: isAsciiText ? declared : nonAsciiEncoding,
    isAsciiText,
    isBufferLossy: !isUtf8Text && file.buffer?.includes(REPLACEMENT_CHARACTER) === true,
  };
}

export interface EncodedEdits extends FileEdits {
  /** `undefined` if the edits are safe however the editor decodes the file. */
  check: EncodingCheck | undefined;
  /** The edits are safe if the editor decodes a closed file as UTF-8, and keeps an open file's encoding. */
  isSafeByDefault: boolean;
}

/** With `isUrlText`, the new text is percent-encoded for a file in a legacy encoding, as it is on the command line. */
export function encodeEdits(service: EditorService, fileEdits: FileEdits, isUrlText: boolean): EncodedEdits {
  const { file } = fileEdits;
  const encoding = inspectEncoding(service, file);
  if (!encoding) return { ...fileEdits, check: undefined, isSafeByDefault: true };
  const { declared, actual, isAsciiText, isBufferLossy } = encoding;
  const edits =
    isUrlText && !declared.startsWith('UTF-')
      ? fileEdits.edits.map((edit) => ({ ...edit, text: percentEncodeNonAscii(edit.text) }))
      : fileEdits.edits;
  const insertedText = edits.map(({ text }) => text.replace(/\p{ASCII}+/gu, '')).join('');
  if (isAsciiText && insertedText === '') return { ...fileEdits, edits, check: undefined, isSafeByDefault: true };
  const isBufferRequired = declared !== 'UTF-8' || actual !== 'UTF-8';
  return {
    ...fileEdits,
    edits,
    check: { path: file.path, encoding: actual, insertedText, isBufferRequired },
    isSafeByDefault: file.buffer ? !isBufferLossy : !isBufferRequired,
  };
}

/** Returns the check that makes an editor reopen the source at `path`, if its buffer is lossy and its encoding known. */
export function findLossyBuffer(service: EditorService, path: string): EncodingCheck | undefined {
  const file = service.getFile(path);
  if (!getLanguage(file) || !file.buffer?.includes(REPLACEMENT_CHARACTER)) return undefined;
  const encoding = inspectEncoding(service, file);
  if (!encoding?.isBufferLossy || !encoding.actual) return undefined;
  return { path, encoding: encoding.actual, insertedText: '', isBufferRequired: true };
}
