// Stores settings in hreflens.json, keeping its comments and layout.
import type { Node } from 'jsonc-parser';
import { SETTINGS_FILE } from '../../../../shared/settings.ts';
import { loadJsonc } from '../../libraries.ts';
import type { Setting } from '../../rules/rule.ts';
import type { File } from '../../fs/tree.ts';
import { getSiteDirectory } from '../../site/site.ts';
import { LAYER } from '../../text/escapes.ts';
import { createMinimalEdit } from '../../text/splice.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { createFileEdits, type Change, type FileEdits } from './change.ts';

function applySettings(json: string, settings: Setting[], eol: string): string {
  const { modify, applyEdits } = loadJsonc();
  const options = { isArrayInsertion: true, formattingOptions: { insertSpaces: true, tabSize: 2, eol } };
  return settings.reduce((text, { keys, value }) => applyEdits(text, modify(text, keys, value, options)), json);
}

function editSettingsFile(workspace: Workspace, file: File, settings: Setting[]): FileEdits[] {
  const text = workspace.getText(file);
  const changed = applySettings(text.bytes.toString(), settings, text.lineBreak);
  return [
    {
      file,
      text,
      edits: [createMinimalEdit(text.bytes, { start: 0, end: text.bytes.length }, LAYER.verbatim, changed)],
    },
  ];
}

const listStringNodes = (node: Node): Node[] =>
  node.type === 'string'
    ? [node]
    : (node.children ?? []).slice(node.type === 'property' ? 1 : 0).flatMap(listStringNodes);

/** Replaces each string value of a settings file, at any depth, by what `mapValue` returns for its top-level `key`. */
export function editSettingStrings(
  workspace: Workspace,
  file: File,
  mapValue: (key: string, value: string) => string,
): FileEdits[] {
  const text = workspace.getText(file.real);
  const json = text.bytes.toString();
  const root = loadJsonc().parseTree(json, [], { allowTrailingComma: true });
  const edits = (root?.type === 'object' ? root.children! : []).flatMap((property) =>
    listStringNodes(property).flatMap(({ value, offset, length }) => {
      const newValue = mapValue(property.children![0]!.value as string, value as string);
      if (newValue === value) return [];
      const start = Buffer.byteLength(json.slice(0, offset));
      return [
        { start, end: start + Buffer.byteLength(json.slice(offset, offset + length)), text: JSON.stringify(newValue) },
      ];
    }),
  );
  return createFileEdits({ file: file.real, text }, edits);
}

/** The settings file of the source's site. If there is none, the node for a new one that governs that site only. */
export function getSettingsFile({ site, workspace, file }: SourceDocument): File {
  if (site.configuration.file) return site.configuration.file;
  const siteDirectory = getSiteDirectory(site);
  const directory = siteDirectory.contains(file) ? siteDirectory : workspace.sites.getWorkspaceRoot(file.parent);
  return directory.getFileNode(SETTINGS_FILE);
}

export function storeSetting(document: SourceDocument, setting: Setting): Change {
  const file = getSettingsFile(document);
  if (document.site.configuration.file) return { edits: editSettingsFile(document.workspace, file, [setting]) };
  return { edits: [], creations: [{ path: file.path, content: applySettings('{}\n', [setting], '\n') }] };
}
