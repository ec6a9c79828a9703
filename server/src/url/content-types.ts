import { getExtension } from '../text/file-extension.ts';

export type Content = 'page' | 'image' | 'style' | 'script' | 'font' | 'media' | 'any';

const EXTENSIONS: Record<Exclude<Content, 'any'> | 'document' | 'data', string> = {
  page: 'html htm xhtml shtml php',
  image: 'png jpg jpeg gif svg svgz webp avif ico bmp apng jxl tif tiff cur',
  style: 'css scss sass less styl',
  script: 'js mjs cjs jsx ts tsx wasm',
  font: 'woff woff2 ttf otf eot',
  media: 'mp4 webm ogg ogv oga mp3 wav m4a m4v mov flac opus vtt',
  document: 'pdf zip gz tgz epub doc docx xls xlsx ppt pptx odt',
  data: 'json xml rss atom webmanifest txt csv',
};

const TYPE_OF_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([type, list]) =>
    list.split(' ').map((extension) => [extension, type as keyof typeof EXTENSIONS]),
  ),
);

export const getContentType = (name: string): keyof typeof EXTENSIONS | undefined =>
  TYPE_OF_EXTENSION.get(getExtension(name));

/** An image, style, script, font or media file: what a server does not make up. */
export function isAsset(name: string): boolean {
  const type = getContentType(name);
  return type !== undefined && type !== 'page' && type !== 'document' && type !== 'data';
}

/** A page's address may hold a dot, as `/v1.2` does. */
export const mayBePage = (name: string): boolean => (getContentType(name) ?? 'page') === 'page';

/** A style or a script: what a bundler makes. */
export const isCode = (name: string): boolean => getContentType(name) === 'style' || getContentType(name) === 'script';
