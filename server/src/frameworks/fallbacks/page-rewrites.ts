// A single-page application whose .htaccess sends each request with no file to index.html.
import type { Framework } from '../framework.ts';

export const pageRewrites: Framework = {
  id: 'page-rewrites',
  name: 'a page behind rewrites',
  markers: { contents: [['.htaccess'], /^\s{0,16}(?:RewriteRule\s+[\^.*()$]+|FallbackResource)\s+\S*index\.html/m] },
  isFallback: true,
  readConfig: () => ({ mounts: [['/', '.']] }),
};
