// The ids of a Markdown file, as its renderer creates them.
import { createSlugger, slugifyLikeGitHub, type Slugger } from '../../frameworks/content/sluggers.ts';
import type { File } from '../../fs/tree.ts';
import { haveSameIds } from '../../languages/ids.ts';
import type { Heading } from '../../languages/markdown/headings.ts';
import { ID_SIZE } from '../../languages/records.ts';
import { createScan, type Scan } from '../../languages/scan.ts';
import type { Workspace } from '../workspace.ts';
import { isUnmodelledContent } from './unmodelled-content.ts';

const getExplicitId: Slugger = ({ explicitId }) => explicitId?.name;

/** Returns the id of each of `headings`, which are those of `file` in order. */
function computeHeadingIds(file: File, headings: Heading[], workspace: Workspace): (string | undefined)[] {
  const renderer = workspace.sites.findContentSite(file)?.renderer;
  if (renderer) return headings.map(renderer.createSlugger?.() ?? getExplicitId);
  const hasExplicitIds = headings.some(({ explicitId }) => explicitId) && isUnmodelledContent(file, workspace);
  const explicitIds = hasExplicitIds ? 'sameOrNextLine' : undefined;
  return headings.map(createSlugger({ slugify: (text) => slugifyLikeGitHub(text), explicitIds, includesHtml: true }));
}

/** Returns `scan`, which is that of `file`, with the ids of its headings and attribute lists added in source order. */
export function addRenderedIds(file: File, scan: Scan, workspace: Workspace): Scan {
  const outline = scan.extras?.outline;
  if (!outline) return scan;
  const renderer = workspace.sites.findContentSite(file)?.renderer;
  const records: number[][] = [];
  const addId = (name: string, start: number, end: number) =>
    records.push([workspace.strings.internText(name) << 1, start, end]);

  for (const name of renderer?.listLayoutAnchors?.(file) ?? []) addId(name, 0, 0);
  for (const [index, id] of computeHeadingIds(file, outline.headings, workspace).entries()) {
    const heading = outline.headings[index]!;
    const { start, end } = id === heading.explicitId?.name ? (heading.explicitId ?? heading) : heading;
    if (id !== undefined) addId(id, start, end);
  }
  if (renderer?.hasAttributeIds) for (const { name, start, end } of outline.attributeIds) addId(name, start, end);
  for (let offset = 0; offset < scan.ids.length; offset += ID_SIZE) {
    records.push([...scan.ids.subarray(offset, offset + ID_SIZE)]);
  }
  const ids = Int32Array.from(records.sort((first, second) => first[1]! - second[1]!).flat());
  return createScan(scan.links, ids, scan.traits, scan.extras);
}

const renderScan = (file: File, workspace: Workspace) => addRenderedIds(file, workspace.getScan(file), workspace);

export const getRenderedScan = (file: File, workspace: Workspace): Scan => workspace.query(renderScan, file, Object.is);

const haveSameAnchors = (first: Scan, second: Scan) =>
  first.extras?.failure === second.extras?.failure && haveSameIds(first, second);

/** Like `getRenderedScan`, for a caller that uses only the names of the ids and the failure. */
export const getRenderedAnchors = (file: File, workspace: Workspace): Scan =>
  workspace.query(getRenderedScan, file, haveSameAnchors);

/** Whether a heading of `file` has the id `name` on GitHub, whatever its generator makes of it. */
export function hasGitHubId(file: File, name: string, workspace: Workspace): boolean {
  const getId = createSlugger({ slugify: (text) => slugifyLikeGitHub(text), includesHtml: true });
  return (
    workspace.getScan(file).extras?.outline?.headings.some((heading) => getId(heading) === name.toLowerCase()) ?? false
  );
}
