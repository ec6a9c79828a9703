// A server in any language, recognised by its manifest and its conventional directories.
import type { Framework } from '../framework.ts';
import { PYTHON_PROJECT_FILES } from '../servers/python.ts';

export const SERVER_PACKAGES = [
  'express',
  'koa',
  'fastify',
  'hono',
  '@hapi/hapi',
  '@nestjs/core',
  '@adonisjs/core',
  'sails',
];

const matchTopLevels = (...names: string[]) => names.flatMap((name) => [name, `*/${name}`]);

export const serverProgram: Framework = {
  id: 'server-program',
  name: 'a server program',
  markers: {
    files: [
      'go.mod',
      'main.go',
      'Cargo.toml',
      'mix.exs',
      'config.ru',
      'composer.json',
      'app.yaml',
      'server.py',
      ...PYTHON_PROJECT_FILES,
    ],
    packages: SERVER_PACKAGES,
  },
  isFallback: true,
  readConfig(project) {
    const templateDirectories = matchTopLevels('templates', 'views').filter((path) =>
      project
        .findDirectories(path)
        .some(({ parent }) => parent === project.directory || !/^(?:docs?|examples?|tests?)$/.test(parent!.name)),
    );
    const hasTemplates = templateDirectories.length > 0;
    const isProgram =
      project.findFile('go.mod', 'main.go', 'Cargo.toml', 'server.py') ||
      /^handlers:/m.test(project.readText(project.findFile('app.yaml')));
    const staticDirectories = hasTemplates ? matchTopLevels('static') : ['static'];
    const publicDirectories = [...(hasTemplates ? matchTopLevels('public') : ['public']), 'gui', 'webui'];
    return {
      ...((hasTemplates || isProgram) && {
        mounts: [
          ['/', ...publicDirectories],
          ['/static/', ...staticDirectories],
        ],
        helperMounts: [['/', ...staticDirectories, ...publicDirectories]],
      }),
      templateDirectories,
      ownedDirectories: [],
      isServer: true,
      hasGuessedMounts: true,
    };
  },
};
