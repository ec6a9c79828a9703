// The two hovers that hreflens and VS Code's own HTML server both give.
import assert from 'node:assert/strict';
import { formatCount } from '../markdown.ts';
import { parseUsage } from '../process.ts';
import { measureDuration, type Sample } from '../sampling.ts';
import { Editor, HREFLENS, type Server } from './editor.ts';
import { HUB, HUB_PATH } from './workspaces.ts';

const getLength = (hover: string) => `${formatCount(hover.length)} characters`;

export async function startToFirstHover(server: Server, directory: string): Promise<Sample> {
  const { seconds, result } = await measureDuration(async () => {
    const editor = await Editor.open(server, directory);
    return { editor, hover: await editor.hover() };
  });
  await using editor = result.editor;
  return { seconds, ...parseUsage(editor.client.pid), outcome: getLength(result.hover) };
}

export async function editToHover(editor: Editor): Promise<Sample> {
  const mark = `edit${editor.page.version}`;
  const { seconds, result: hover } = await measureDuration(async () => {
    await editor.typeLink(`${HUB_PATH}?${mark}#${HUB.id}`);
    return editor.hover();
  });
  if (editor.server === HREFLENS) assert.ok(hover.includes(mark), `The hover is from before the edit:\n${hover}`);
  await editor.idle();
  return { seconds, outcome: getLength(hover) };
}
