// An image's preview.
import { loadImageMeta } from '../../libraries.ts';
import type { File } from '../../fs/tree.ts';
import { decodeLeniently } from '../../url/decode-leniently.ts';
import type { Line } from './markdown.ts';

export interface ImagePreview {
  /** A file, or a base64 data: URL. */
  source: File | string;
  width?: number | undefined;
  height?: number | undefined;
}

/** Returns the URL at which the client can load an image. */
export type ImageUrlFormatter = (image: ImagePreview) => string;

/** VS Code truncates a hover at 100,000 characters. */
const MAX_INLINE_LENGTH = 1 << 16;
const INLINE_IMAGE = /^data:(image\/(?:png|jpeg|gif|webp|avif|svg\+xml))((?:;[^,]*)?),/i;

export function readImagePreview(source: File | string, bytes: Buffer): ImagePreview {
  try {
    const { width, height } = loadImageMeta().imageMeta(bytes);
    return { source, width, height };
  } catch {
    return { source };
  }
}

/** The image in a data: URL. It is re-encoded, so none of the page's own text reaches the Markdown. */
export function readInlineImage(url: string): ImagePreview | undefined {
  const [head, type, parameters] = (url.length <= MAX_INLINE_LENGTH && INLINE_IMAGE.exec(url)) || [];
  if (!head) return undefined;
  const bytes = Buffer.from(decodeLeniently(url.slice(head.length)), /;base64$/i.test(parameters!) ? 'base64' : 'utf8');
  return readImagePreview(`data:${type!.toLowerCase()};base64,${bytes.toString('base64')}`, bytes);
}

export const formatDimensions = (image: ImagePreview | false | undefined): Line =>
  image && image.width !== undefined && `${image.width} × ${image.height}`;

export const formatImagePreview = (image: ImagePreview, urlOf: ImageUrlFormatter): Line => `![](${urlOf(image)})`;
