// https://cli.vuejs.org/config/
import { readAliasTable } from '../aliases.ts';
import { getReturnValue, getSetting, getString } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import { readWebpackCopies } from '../bundlers/webpack.ts';

export const vueCli: Framework = {
  id: 'vue-cli',
  name: 'Vue CLI',
  markers: { packages: ['@vue/cli-service'] },
  readConfig(project) {
    const { config, calls } = project.evaluateScript(project.findScript('vue.config'));
    const chainedAliases = calls
      .filter(({ name, callee }) => name === 'set' && /(?:alias|set\(\))\.set$/.test(callee))
      .map(({ args: [name, alias] }) => ({ name, alias }));
    const publicPath = getString(config, 'publicPath');
    return {
      mounts: [['/', 'public'], ...(publicPath === undefined ? [] : [[publicPath, 'public'] satisfies MountSetting])],
      copies: readWebpackCopies(project, calls, '.', getString(config, 'outputDir') ?? 'dist'),
      ownedDirectories: ['src'],
      outputDirectories: [getString(config, 'outputDir') ?? 'dist'],
      aliases: [
        ['@/', 'src'],
        ...readAliasTable(
          project,
          getSetting(getReturnValue(getSetting(config, 'configureWebpack')), 'resolve', 'alias'),
        ),
        ...readAliasTable(project, chainedAliases),
      ],
      isBundler: true,
    };
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`<%= BASE_URL %>PATH` }],
};
