import { registerTemplateHelpers } from '../languages/templates/helpers.ts';
import { angular } from './applications/angular.ts';
import { astro } from './applications/astro.ts';
import { ember } from './applications/ember.ts';
import { gatsby } from './applications/gatsby.ts';
import { next } from './applications/next.ts';
import { nuxt } from './applications/nuxt.ts';
import { reactScripts } from './applications/react-scripts.ts';
import { storybook } from './applications/storybook.ts';
import { sveltekit } from './applications/sveltekit.ts';
import { vueCli } from './applications/vue-cli.ts';
import { parcel } from './bundlers/parcel.ts';
import { rollup, gulp, grunt } from './bundlers/task-runners.ts';
import { vite } from './bundlers/vite.ts';
import { webpack } from './bundlers/webpack.ts';
import { buildScript } from './fallbacks/build-script.ts';
import { extensionSources } from './fallbacks/extension-sources.ts';
import { pageRewrites } from './fallbacks/page-rewrites.ts';
import { scaffoldTemplate } from './fallbacks/scaffold-template.ts';
import { serverProgram } from './fallbacks/server-program.ts';
import { docusaurus } from './generators/docusaurus/index.ts';
import { eleventy } from './generators/eleventy/index.ts';
import { hexo } from './generators/hexo.ts';
import { hugo } from './generators/hugo/index.ts';
import { jekyll } from './generators/jekyll/index.ts';
import { mdbook } from './generators/mdbook.ts';
import { mkdocs, mkdocsTheme } from './generators/mkdocs/index.ts';
import { pelican } from './generators/pelican.ts';
import { sphinx, sphinxTheme } from './generators/sphinx.ts';
import { starlight } from './generators/starlight.ts';
import { vitepress } from './generators/vitepress.ts';
import { zola } from './generators/zola.ts';
import { aspNet } from './servers/aspnet.ts';
import { django } from './servers/django.ts';
import { express, expressFileServer } from './servers/express.ts';
import { fastapi } from './servers/fastapi.ts';
import { flask, pythonPackage } from './servers/flask.ts';
import { laravel, laravelViews } from './servers/laravel.ts';
import { phoenix } from './servers/phoenix.ts';
import { phpPublicDirectory, phpRewrites } from './servers/php-rewrites.ts';
import { rails } from './servers/rails.ts';
import { servlet } from './servers/servlet.ts';
import { spring } from './servers/spring.ts';
import { symfony } from './servers/symfony.ts';
import { drupal } from './themes/drupal.ts';
import { ghost } from './themes/ghost.ts';
import { shopify } from './themes/shopify.ts';
import { wordpress, wordpressTheme, wordpressPlugin } from './themes/wordpress.ts';
import type { Framework } from './framework.ts';

/** In descending order of precedence: the first that is detected in a directory serves its site. */
export const FRAMEWORKS: Framework[] = [
  // Generators
  hexo,
  zola,
  pelican,
  jekyll,
  hugo,
  eleventy,
  mkdocs,
  mkdocsTheme,
  mdbook,
  sphinx,
  sphinxTheme,
  // Frameworks with a bundler of their own
  angular,
  astro,
  starlight,
  next,
  nuxt,
  sveltekit,
  reactScripts,
  vueCli,
  ember,
  gatsby,
  storybook,
  docusaurus,
  vitepress,
  // Servers and their themes
  django,
  flask,
  fastapi,
  rails,
  laravel,
  symfony,
  express,
  spring,
  aspNet,
  phoenix,
  wordpress,
  wordpressTheme,
  wordpressPlugin,
  drupal,
  shopify,
  ghost,
  phpPublicDirectory,
  phpRewrites,
  laravelViews,
  pythonPackage,
  // Bundlers and task runners
  vite,
  webpack,
  parcel,
  rollup,
  gulp,
  grunt,
  // Fallbacks
  servlet,
  scaffoldTemplate,
  expressFileServer,
  pageRewrites,
  extensionSources,
  serverProgram,
  buildScript,
];

registerTemplateHelpers(FRAMEWORKS.flatMap(({ templateHelpers = [] }) => templateHelpers));
