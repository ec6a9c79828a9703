// The rows that the views share.
import * as vscode from 'vscode';
import type { LinkLocation } from '../../../shared/protocol.ts';
import type { Row } from './tree.ts';

type RowLocation = Omit<LinkLocation, 'verdict'> & Partial<LinkLocation>;

export const VERDICT_ICONS: Record<LinkLocation['verdict'], vscode.ThemeIcon> = {
  ok: new vscode.ThemeIcon('check'),
  broken: new vscode.ThemeIcon('error', new vscode.ThemeColor('problemsErrorIcon.foreground')),
  unchecked: new vscode.ThemeIcon('question'),
};

const createOpenCommand = (...args: unknown[]): vscode.Command => ({
  title: 'Open',
  command: 'vscode.open',
  arguments: args,
});

function createRevealCommand({ uri, range: { start, end } }: RowLocation): vscode.Command {
  const selection = new vscode.Range(start.line, start.character, end.line, end.character);
  return createOpenCommand(vscode.Uri.parse(uri), { selection });
}

const formatTooltip = ({ link, verdict, reason }: RowLocation) => `${link}\n${reason ?? verdict}`;

/** A link in the current file, labelled with its text. */
export function createLinkRow(location: LinkLocation): Row {
  return {
    label: location.link || '(empty)',
    description: `line ${location.range.start.line + 1}`,
    tooltip: formatTooltip(location),
    iconPath: VERDICT_ICONS[location.verdict],
    command: createRevealCommand(location),
  };
}

/** A link in any file, labelled with its file and line. */
export function createLocationRow(location: RowLocation): Row {
  const uri = vscode.Uri.parse(location.uri);
  return {
    label: `${vscode.workspace.asRelativePath(uri)}:${location.range.start.line + 1}`,
    description: location.link,
    tooltip: formatTooltip(location),
    // The name picks the icon. Under its own scheme, the row would also turn red for any problem in that file.
    resourceUri: uri.with({ scheme: 'hreflens' }),
    iconPath: vscode.ThemeIcon.File,
    command: createRevealCommand(location),
  };
}

export function createFileRow(file: string): Row {
  const uri = vscode.Uri.parse(file);
  // A description of `true` is the file's directory.
  return {
    id: file,
    resourceUri: uri,
    description: true,
    iconPath: vscode.ThemeIcon.File,
    command: createOpenCommand(uri),
  };
}
