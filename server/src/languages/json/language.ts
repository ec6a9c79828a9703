import { MANIFEST_NAME } from '../../../../shared/sources.ts';
import { defineLanguage } from '../language.ts';
import { Region } from '../region.ts';
import { readManifest } from './links.ts';

export const WEB_MANIFEST = defineLanguage({
  id: 'webmanifest',
  extensions: ['webmanifest'],
  fileNames: [MANIFEST_NAME],
  isSourceByContent: true,
  extractLinks: (source, sink) => readManifest(new Region(source, 'plain'), sink),
});
