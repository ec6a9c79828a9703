// A project template of a scaffolding tool, which adds shared files to it when a project is created.
import { UNKNOWN } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';

const MANIFEST_TEMPLATES = ['tpl', 'tmpl', 'template', 'lte', 'ejs', 'hbs', 'njk', 'j2', 'jinja', 'liquid'].map(
  (extension) => `package.json.${extension}`,
);

export const scaffoldTemplate: Framework = {
  id: 'scaffold-template',
  name: "a scaffolder's template",
  markers: { files: [...MANIFEST_TEMPLATES, '_package.json'] },
  detectProject: (project) => !project.findFile('package.json'),
  readConfig: () => ({ mounts: [['/', '.', 'public', UNKNOWN]] }),
};
