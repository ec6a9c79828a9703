// The operations that may edit many files. Each requires a complete index.
import { FORMS, type Form } from '../../../../shared/protocol.ts';
import { SITE_SETTINGS } from '../../../../shared/settings.ts';
import { convertSources } from '../../features/convert/convert.ts';
import { UserError, type Change } from '../../features/edits/change.ts';
import { storeSetting } from '../../features/edits/settings-edit.ts';
import { planMigration } from '../../features/migrate/plan-migration.ts';
import { planMove } from '../../features/move/plan-move.ts';
import { renameId } from '../../features/rename/rename-id.ts';
import { getRenameMove, prepareRename } from '../../features/rename/rename.ts';
import { isWithin } from '../../fs/file-system.ts';
import { File } from '../../fs/tree.ts';
import { validateSchema } from '../../site/validate.ts';
import { applyEdits } from '../../text/splice.ts';
import { omitDelegatedLinks, type MoveDelegation } from './delegated-links.ts';
import { createEditorPlan } from './editor-plan.ts';
import type { EditorService } from './editor-service.ts';
import { createReferrerLookup } from './navigation.ts';
import type { EditorPlan, FilePosition, Move, Range, VerifiedPaths } from './results.ts';

export interface MoveOptions {
  delegation: MoveDelegation;
  verifiedPaths: VerifiedPaths;
}

function planLinkUpdates(service: EditorService, moves: Move[], delegation: MoveDelegation, redirect = false): Change {
  const change = planMove(service.workspace, moves, service.incrementalChecker.listSources(), { redirect });
  return omitDelegatedLinks(service, change, delegation);
}

/** Plans the edits that go with `moves`, which the editor makes itself. */
export function planEditorMove(
  service: EditorService,
  moves: Move[],
  { delegation, verifiedPaths }: MoveOptions,
): EditorPlan {
  const change = { ...planLinkUpdates(service, moves, delegation), moves: [] };
  return createEditorPlan(service, change, { updatesBaseline: true, verifiedPaths, editorMoves: moves });
}

/** Plans `move` itself, its edits, and the redirects that keep the old URLs working. */
export function planMoveWithRedirect(
  service: EditorService,
  move: Move,
  { delegation, verifiedPaths }: MoveOptions,
): EditorPlan {
  if (!service.hasFile(move.from)) throw new UserError(`${move.from} does not exist.`);
  if (service.hasFile(move.to)) throw new UserError(`${move.to} already exists.`);
  if (!service.isInWorkspace(move.to)) throw new UserError(`${move.to} is outside the workspace.`);
  if (isWithin(move.to, move.from)) throw new UserError(`${move.from} cannot be moved into itself.`);
  const change = { ...planLinkUpdates(service, [move], delegation, true), moves: [move] };
  return createEditorPlan(service, change, { updatesBaseline: true, verifiedPaths });
}

/** Returns the move that renaming the link's path at `at` to `newName` makes. It is empty if an id is at `at`. */
export function listRenameMoves(service: EditorService, at: FilePosition, newName: string): Move[] {
  const cursor = service.findCursor(at);
  const target = cursor && prepareRename(cursor.document, cursor.offset);
  return target && 'link' in target && newName !== target.placeholder ? [getRenameMove(target.link, newName)] : [];
}

/** Returns `undefined` if nothing at `at` can be renamed. It does not require the index. */
export function findRenameRange(
  service: EditorService,
  at: FilePosition,
): { range: Range; placeholder: string } | undefined {
  const cursor = service.findCursor(at);
  const target = cursor && prepareRename(cursor.document, cursor.offset);
  return target && { range: cursor.document.text.toRange(target), placeholder: target.placeholder };
}

/** Renames the id at `at`, or the file that the path at `at` names. Returns `undefined` if there is neither. */
export function planRename(
  service: EditorService,
  at: FilePosition,
  newName: string,
  { delegation, verifiedPaths }: MoveOptions,
): EditorPlan | undefined {
  const cursor = service.findCursor(at);
  const target = cursor && prepareRename(cursor.document, cursor.offset);
  if (!target) return undefined;
  if ('id' in target) {
    const isSource = (file: File) => service.incrementalChecker.isSource(file);
    const change = renameId(target.id, newName, createReferrerLookup(service), isSource);
    return createEditorPlan(service, change, {
      updatesBaseline: true,
      verifiedPaths,
      isUrlText: false,
      requiredFile: target.id.document.file,
    });
  }
  const moves = listRenameMoves(service, at, newName);
  return createEditorPlan(
    service,
    { ...planLinkUpdates(service, moves, delegation), moves },
    { updatesBaseline: true, verifiedPaths },
  );
}

/** Thrown if the absolute form is requested for a source whose site has no URL. */
export class MissingSiteUrlError extends UserError {
  readonly sourcePath: string;

  constructor(sourcePath: string) {
    super('The site has no known URL. Set "url" in hreflens.json.');
    this.sourcePath = sourcePath;
  }
}

/** Converts the links of the source at `path`, or of the workspace if `path` is undefined. */
export function planEditorConversion(
  service: EditorService,
  form: Form,
  path: string | undefined,
  verifiedPaths: VerifiedPaths,
): EditorPlan {
  if (!FORMS.includes(form)) throw new UserError(`The form must be one of ${FORMS.join(', ')}.`);
  const change = convertSources(service.workspace, service.listSources(path), form);
  if (change instanceof File) throw new MissingSiteUrlError(change.path);
  return createEditorPlan(service, change, { updatesBaseline: true, verifiedPaths });
}

/** Migrates the site of the source at `path`, or the workspace's site that fits `from` if `path` is undefined. */
export function planEditorMigration(
  service: EditorService,
  urls: { from: string; to: string },
  path: string | undefined,
  verifiedPaths: VerifiedPaths,
): EditorPlan {
  const { workspace } = service;
  const paths = path === undefined ? workspace.options.directories.map((directory) => directory.path) : [path];
  return createEditorPlan(service, planMigration(workspace, urls, paths), { updatesBaseline: true, verifiedPaths });
}

/** Stores `url` in the settings of the site of the source at `path`. It does not require the index. */
export function planSiteUrl(service: EditorService, path: string, url: string): EditorPlan {
  const [violation] = validateSchema(url, SITE_SETTINGS.url, ['url']);
  if (violation) throw new UserError(violation.message);
  const document = service.findDocument(path);
  if (!document) throw new UserError('That file belongs to no site.');
  return createEditorPlan(service, storeSetting(document, { keys: ['url'], value: url }));
}

/** Returns a function that tells whether the editor has applied the edits of `plan` since this call. */
export function createAppliedTest(service: EditorService, { files: [first] }: EditorPlan): () => boolean {
  if (!first) return () => true;
  const readText = () => service.workspace.getText(service.getFile(first.path));
  const text = readText();
  const edits = first.edits.map(({ range, newText }) => ({ ...text.toSpan(range), text: newText }));
  const expectedText = applyEdits(text.bytes, edits);
  return () => readText().bytes.toString() === expectedText;
}
