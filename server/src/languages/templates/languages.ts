// Templates and single-file components: HTML with code in it.
import { defineMarkupLanguage } from '../html/language.ts';

/** Every template language whose code is delimited by `{{ }}`, `{% %}` or `<% %>`. */
export const GENERIC_TEMPLATE = defineMarkupLanguage(
  { dialect: 'template', xml: false },
  {
    id: 'template',
    extensions: [
      'erb',
      'ejs',
      'njk',
      'liquid',
      'hbs',
      'jinja',
      'j2',
      'twig',
      'eex',
      'jsp',
      'tmpl',
      'gohtml',
      'mustache',
      'handlebars',
    ],
    editorIds: ['handlebars'],
    isTemplate: true,
  },
);

export const TEMPLATE_LANGUAGES = [
  GENERIC_TEMPLATE,
  defineMarkupLanguage(
    { dialect: 'php', xml: false },
    { id: 'php', extensions: ['php'], editorIds: ['php'], isServerPage: true },
  ),
  defineMarkupLanguage(
    { dialect: 'razor', xml: false },
    { id: 'razor', extensions: ['cshtml', 'razor'], editorIds: ['razor'], isTemplate: true },
  ),
  defineMarkupLanguage({ dialect: 'expressions', xml: false }, { id: 'heex', extensions: ['heex'], isTemplate: true }),
  defineMarkupLanguage(
    { dialect: 'vue', xml: false },
    { id: 'vue', extensions: ['vue'], editorIds: ['vue'], isComponent: true, bundlesAttributeUrls: true },
  ),
  defineMarkupLanguage(
    { dialect: 'expressions', xml: false },
    { id: 'component', extensions: ['svelte', 'astro'], editorIds: ['svelte', 'astro'], isComponent: true },
  ),
];
