import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Ajv } from 'ajv';
import manifest from '../package.json' with { type: 'json' };
import { withDerivedParts } from '../scripts/manifest.ts';
import { SITE_SETTINGS } from '../shared/settings.ts';
import { RULES } from '../server/src/rules/registry.ts';
import { DEFAULT_LEVELS } from '../shared/problems.ts';

const fromRoot = (file) => new URL(`../${file}`, import.meta.url);
const compileSchema = (schema) => new Ajv({ strict: false }).compile(schema);
const { commands, configuration, grammars, jsonValidation, menus, viewsContainers, walkthroughs } =
  manifest.contributes;

describe("the extension's manifest", () => {
  it('is what `npm run manifest` writes', () => {
    assert.deepEqual(manifest, withDerivedParts(manifest));
    assert.deepEqual(
      Object.entries(DEFAULT_LEVELS),
      RULES.map(({ code, defaultLevel }) => [code, defaultLevel]),
    );
  });

  it('leaves each site setting unset, for each directory to set', () => {
    for (const key of Object.keys(SITE_SETTINGS)) {
      const setting = configuration[0].properties[`hreflens.${key}`];
      assert.match(JSON.stringify(setting.default), /^(null|""|\[]|\{})$/, key);
      assert.ok(compileSchema(setting)(setting.default), `the default of ${key} is valid`);
      assert.equal(setting.scope, 'resource');
    }
  });

  it('names only files that exist', () => {
    const files = [
      manifest.main,
      manifest.icon,
      ...grammars.map(({ path }) => path),
      ...jsonValidation.map(({ url }) => url),
      ...viewsContainers.activitybar.map(({ icon }) => icon),
      ...walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown)),
    ];
    for (const file of files) assert.ok(fs.existsSync(fromRoot(file)), file);
  });

  it('puts only its own commands in menus', () => {
    const declared = new Set(commands.map(({ command }) => command));
    for (const { command } of Object.values(menus).flat()) assert.ok(declared.has(command), command);
  });
});

describe('the schema of hreflens.json', () => {
  const isAccepted = (settings) =>
    compileSchema(JSON.parse(fs.readFileSync(fromRoot(jsonValidation[0].url))))(settings);

  it('accepts settings', () => {
    assert.ok(isAccepted({ url: 'https://example.com/a/', mounts: { '/s/': 's' }, rules: { redirected: 'off' } }));
  });

  for (const settings of [{ roots: '.' }, { url: 'example.com' }, { host: 'apache' }, { rules: { typo: 'off' } }]) {
    it(`rejects ${JSON.stringify(settings)}`, () => assert.ok(!isAccepted(settings)));
  }
});
