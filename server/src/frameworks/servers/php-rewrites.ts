// PHP applications whose .htaccess sends each request with no file to a front controller.
import type { Framework } from '../framework.ts';

const FRONT_CONTROLLER = /^\s{0,16}(?:RewriteRule|FallbackResource)\b.*\.php/m;

export const phpPublicDirectory: Framework = {
  id: 'php-public-directory',
  name: 'PHP behind rewrites',
  markers: { contents: [['public/.htaccess'], FRONT_CONTROLLER] },
  readConfig: () => ({ mounts: [['/', 'public']], isServer: true }),
};

export const phpRewrites: Framework = {
  id: 'php-rewrites',
  name: 'PHP behind rewrites',
  markers: { contents: [['.htaccess'], FRONT_CONTROLLER] },
  isFallback: true,
  readConfig: () => ({ mounts: [['/', '.']], isServer: true }),
};
