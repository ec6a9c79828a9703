// https://storybook.js.org/docs/configure/integration/images-and-assets. The project is the configuration directory.
import { getList, getString, UNKNOWN } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';

/** A bundler names its output with a content hash. */
const HASHED_NAME = /[.-][\da-f]{8,}\.\w+$/;

export const storybook: Framework = {
  id: 'storybook',
  name: 'Storybook',
  markers: { files: ['preview-head.html', 'preview-body.html', 'manager-head.html'] },
  readConfig(project) {
    const { config } = project.evaluateScript(project.findScript('main'));
    const mounts = getList(config, 'staticDirs').map((entry): MountSetting => [
      getString(entry, 'to') ?? '/',
      getString(entry, 'from') ?? getString(entry) ?? UNKNOWN,
    ]);
    return { mounts: [...mounts, ['/', '../public']], templateDirectories: ['.'], hasRootBasedTemplates: true };
  },
  explainMissingFile: ({ name }) => (HASHED_NAME.test(name) ? { code: 'build-output' } : undefined),
};
