import { listMarkupCommentForms } from '../html/elements.ts';
import { defineLanguage } from '../language.ts';
import { Region } from '../region.ts';
import { readFeed } from './feed.ts';

/** Sitemaps, RSS and Atom. */
export const FEED = defineLanguage({
  id: 'feed',
  extensions: ['xml', 'rss', 'atom'],
  markup: { dialect: 'plain', xml: true },
  isSourceByContent: true,
  listCommentForms: (source, offset) => listMarkupCommentForms(source, { dialect: 'plain', xml: true }, offset),
  extractLinks: (source, sink) => readFeed(new Region(source, 'plain'), sink),
});
