// Tools whose build is an arbitrary script. They are recognised only beside a page.
import type { Framework, FrameworkConfig } from '../framework.ts';
import { listScriptNames } from '../project-reader.ts';

const PAGE_PATHS = ['src/index.html', 'app/index.html'];

const readConfig = (): FrameworkConfig => ({
  mounts: [['/', 'src', 'app', 'public', '.']],
  ownedDirectories: ['src', 'app', 'public'],
  outputDirectories: ['dist', 'build'],
  hasScriptedBuild: true,
  hasStaticPages: true,
});

export const rollup: Framework = {
  id: 'rollup',
  name: 'Rollup',
  markers: {
    files: listScriptNames('rollup.config'),
    requiredPaths: ['index.html', 'public/index.html', 'src/index.html'],
  },
  readConfig,
};

export const gulp: Framework = {
  id: 'gulp',
  name: 'gulp',
  markers: { files: [...listScriptNames('gulpfile'), 'gulpfile.babel.js', 'Gulpfile.js'], requiredPaths: PAGE_PATHS },
  readConfig,
};

export const grunt: Framework = {
  id: 'grunt',
  name: 'Grunt',
  markers: { files: ['Gruntfile.js', 'gruntfile.js'], requiredPaths: PAGE_PATHS },
  readConfig,
};
