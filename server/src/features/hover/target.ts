// What a link leads to: the file, the page's title, the element, an image.
import { getContentType } from '../../url/content-types.ts';
import { File } from '../../fs/tree.ts';
import type { AnchorSummary } from '../../languages/language.ts';
import { getLanguage } from '../../languages/registry.ts';
import { formatSize } from '../../url/display.ts';
import type { LinkCheck } from '../../resolver/check-link.ts';
import { StaleSourceError, type Workspace } from '../../resolver/workspace.ts';
import { getDisplayPath } from '../list-sites.ts';
import { getTargetId } from '../navigation/symbols.ts';
import { formatCode, joinParts, formatField, formatText, type Line } from './markdown.ts';
import {
  formatDimensions,
  formatImagePreview,
  readImagePreview,
  type ImagePreview,
  type ImageUrlFormatter,
} from './image-preview.ts';

const MAX_PREVIEW_SIZE = 8 << 20;

const readTitle = (file: File, workspace: Workspace) =>
  getLanguage(file)!.getTitle?.(workspace.getText(file).bytes) ?? '';

const createSummaryCache = () => new Map<number, AnchorSummary>();

function readFilePreview(file: File, workspace: Workspace): ImagePreview | undefined {
  try {
    return readImagePreview(file, workspace.read(file));
  } catch (error) {
    if (error instanceof StaleSourceError) return undefined;
    throw error;
  }
}

/** Cached until the target changes, so that a hover after each keystroke does not read that page again. */
function summarizeElement(linkCheck: LinkCheck, target: File): AnchorSummary | undefined {
  const index = linkCheck.fragment?.id ?? -1;
  if (index < 0) return undefined;
  const summaries = linkCheck.link.document.workspace.query(createSummaryCache, target);
  if (!summaries.has(index)) {
    const { document, start } = getTargetId(linkCheck)!;
    summaries.set(
      index,
      getLanguage(document.file)!.summarizeAnchor?.(document.text.bytes, start) ?? { tag: '', text: '' },
    );
  }
  return summaries.get(index);
}

export function formatTarget(linkCheck: LinkCheck, urlOf: ImageUrlFormatter): Line[] {
  const { document } = linkCheck.link;
  const { workspace } = document;
  const { target } = linkCheck.resolution;
  if (!target) return [];
  if (!(target instanceof File)) {
    return [formatField('Target', `a listing of ${formatCode(getDisplayPath(workspace, target))}`)];
  }
  if (target.special) return [formatField('Target', 'not a regular file')];
  if (!workspace.mayShow(target)) return [formatField('Target', 'a file outside the workspace')];

  const isSelf = target === document.file;
  const type = getLanguage(target)?.isMarkdown ? 'page' : getContentType(target.name);
  const isPage = type === 'page' && !workspace.getScan(target).extras?.failure;
  const size = isPage || isSelf ? undefined : workspace.tree.fileSystem.stat(target.path)?.size;
  const element = summarizeElement(linkCheck, target);
  const title = isPage && !isSelf && workspace.query(readTitle, target);
  const isPreviewed = type === 'image' && size !== undefined && size <= MAX_PREVIEW_SIZE;
  const image = isPreviewed && readFilePreview(target, workspace);
  const facts = [
    isSelf ? 'this file' : formatCode(getDisplayPath(workspace, target)),
    title && formatText(title, 80),
    formatDimensions(image),
    size !== undefined && formatSize(size),
  ];
  const elementFacts = element
    ? [formatCode(`<${element.tag}>`), element.text !== title && formatText(element.text, 100)]
    : [];
  return [
    formatField('Target', joinParts(facts)),
    formatField('Element', joinParts(elementFacts, ' ')),
    image && !element && formatImagePreview(image, urlOf),
  ];
}
