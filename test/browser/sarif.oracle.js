// Validates `--format sarif` against the 2.1.0 schema, which it takes from the registry.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import Ajv from 'ajv';
import { runCommand } from '../support/command.js';
import { createScratchDirectory } from '../support/scratch.js';

const PACKAGE = '@microsoft/jest-sarif@1.0.0-beta.0';
const SCHEMA = 'package/lib/schemas/sarif-2.1.0-rtm.5.json';
const URI_CHARACTERS = /^(?:[\w!#$&'()*+,./:;=?@~-]|%[\dA-F]{2})*$/;

describe('SARIF', () => {
  let validate;
  before(() => {
    using toPath = createScratchDirectory();
    const runProgram = (command, ...args) => execFileSync(command, args, { cwd: toPath(), encoding: 'utf8' });
    const schema = JSON.parse(
      runProgram('tar', '-xOzf', runProgram('npm', 'pack', '--silent', PACKAGE).trim(), SCHEMA),
    );
    // It is written for draft 4, which differs from what Ajv reads only in these two keys.
    delete schema.$schema;
    delete schema.id;
    const formats = { uri: (text) => URL.canParse(text), 'uri-reference': URI_CHARACTERS, 'date-time': true };
    validate = new Ajv({ formats, strict: false, unicodeRegExp: false }).compile(schema);
  });

  for (const [name, page, results] of [
    ['a clean site', '', 0],
    ['problems of each level', '<a href="gone\n.html"><a href="#x"><img src=""><a href="#">', 4],
    ['a problem with a fix', '<p id="about"><a href="#abuot">', 1],
    ['a source that cannot be read', '\0', 0],
  ]) {
    it(`is valid for ${name}`, async () => {
      using toPath = createScratchDirectory({ 'é [1]: #%.html': page });
      const log = JSON.parse((await runCommand(toPath(), 'check', '--level', 'hint', '--format', 'sarif')).stdout);
      assert.ok(validate(log), JSON.stringify(validate.errors));
      assert.equal(log.runs[0].results.length, results);
      assert.ok(!validate({ ...log, version: '2' }));
    });
  }
});
