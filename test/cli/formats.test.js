// The output formats of `check`, read back as their consumers read them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseFragment } from 'parse5';
import { CHECK_FORMAT_NAMES } from '../../server/src/cli/command-table.ts';
import { getReport, runCommand } from '../support/command.js';
import { createTemporaryWorkspace, writeFiles } from '../support/directory.js';

const TYPO = { 'index.html': '<!doctype html>\n😀<a href="abuot.html?a&amp;b">', 'about.html': '' };

const runFormat = async (directory, format, ...args) =>
  (await runCommand(directory, 'check', '--format', format, ...args)).stdout;

const listElements = (node) =>
  (node.childNodes ?? []).flatMap((child) => (child.tagName ? [child, ...listElements(child)] : []));

describe('every format', () => {
  for (const format of CHECK_FORMAT_NAMES) {
    it(`${format} names what was not read, the skipped built site, and the fix`, async () => {
      const others = {
        'a.pug': '',
        'binary.html': '\0',
        '.gitignore': 'out\nlogs',
        'out/html/index.html': '',
        'logs/a': '',
      };
      using site = createTemporaryWorkspace({ ...TYPO, ...others });
      const output = await runFormat(site.directory, format);
      for (const text of ['Not read: .pug files', 'cannot read binary.html', 'Skipped out/', 'about.html']) {
        assert.ok(output.includes(text), `${text} is not in ${output}`);
      }
      assert.ok(!output.includes('logs'));
    });
  }
});

describe('text', () => {
  it('shows the link as written and the preferred fix', async () => {
    using site = createTemporaryWorkspace(TYPO);
    const output = await runFormat(site.directory, 'text');
    assert.ok(output.includes('\n  written as "abuot.html?a&amp;b"; did you mean "about.html?a&b"?\n'), output);
  });

  it('ends with totals by rule if there are many problems', async () => {
    using site = createTemporaryWorkspace({ 'index.html': `<a href="#x">${'<img src="a.png">'.repeat(11)}` });
    assert.match(
      await runFormat(site.directory, 'text'),
      /\n {2}11 {2}missing-file\n {3}1 {2}missing-fragment\n11 errors, 1 warning\./,
    );
  });
});

describe('json', () => {
  it('has fixes whose edits repair the link', async () => {
    using site = createTemporaryWorkspace(TYPO);
    const [{ edits }] = (await getReport(site.directory, 'check')).problems[0].fixes;
    const text = 'about.html?a&amp;b';
    assert.deepEqual(edits, [{ file: 'index.html', line: 2, column: 12, endLine: 2, endColumn: 30, text }]);
  });
});

describe('github', () => {
  it('puts errors first', async () => {
    using site = createTemporaryWorkspace({ 'a.html': '<a href="#x">', 'b.html': '<a href="gone.html">' });
    assert.match(await runFormat(site.directory, 'github'), /^::error file=b\.html.*\n::warning file=a\.html/);
  });
});

describe('sarif', () => {
  it("stays within GitHub's limit, keeps the errors, and says what it omitted", async () => {
    using site = createTemporaryWorkspace({
      'a.html': '<a href="blob:x">\n'.repeat(25_001),
      'b.html': '<a href="gone.html">',
    });
    const [{ results, invocations }] = JSON.parse(await runFormat(site.directory, 'sarif')).runs;
    assert.deepEqual([results.length, results[0].ruleId], [25_000, 'missing-file']);
    assert.match(invocations[0].toolExecutionNotifications[0].message.text, /^2 problems omitted/);
  });
});

describe('fingerprints', () => {
  const READERS = {
    sarif: (log) => log.runs[0].results.map(({ partialFingerprints }) => partialFingerprints['hreflens/v1']),
    gitlab: (issues) => issues.map(({ fingerprint }) => fingerprint),
  };
  for (const [format, listFingerprints] of Object.entries(READERS)) {
    it(`of ${format} are distinct, and do not change when lines move`, async () => {
      const page = '<img src="a.png"><img src="a.png">';
      using site = createTemporaryWorkspace({ 'a.html': page, 'b.html': page });
      const before = listFingerprints(JSON.parse(await runFormat(site.directory, format)));
      writeFiles(site.directory, { 'a.html': `\n\n<p>${page}` });
      assert.deepEqual(listFingerprints(JSON.parse(await runFormat(site.directory, format))), before);
      assert.equal(new Set(before).size, 4);
    });
  }
});

describe('gitlab', () => {
  it('has the fields that a Code Quality report requires, and is an empty array for a clean site', async () => {
    using site = createTemporaryWorkspace(TYPO);
    const [{ description, fingerprint, ...issue }] = JSON.parse(await runFormat(site.directory, 'gitlab'));
    assert.deepEqual([typeof description, typeof fingerprint], ['string', 'string']);
    const location = { path: 'index.html', lines: { begin: 2, end: 2 } };
    assert.deepEqual(issue, { check_name: 'missing-file', severity: 'major', location });
    fs.rmSync(`${site.directory}/index.html`);
    assert.deepEqual(JSON.parse(await runFormat(site.directory, 'gitlab')), []);
  });
});

describe("users' text", () => {
  const LINKS = ['a|b\\|c`d``.png', '<b>@user #1 www.example.com *e* [f](g).png', ']]>&amp;\x1b\uffff.png'];
  const FILES = { '`|<i>&.html': LINKS.map((link) => `<img src="${link}">`).join('\n') };

  it('stays text in markdown', async () => {
    using site = createTemporaryWorkspace(FILES);
    const options = { extensions: [gfm()], htmlExtensions: [gfmHtml()], allowDangerousHtml: true };
    const elements = listElements(parseFragment(micromark(await runFormat(site.directory, 'markdown'), options)));
    const tagNames = new Set(elements.map(({ tagName }) => tagName));
    assert.deepEqual(tagNames, new Set(['code', 'h2', 'p', 'table', 'tbody', 'td', 'th', 'thead', 'tr']));
    const texts = elements.filter(({ tagName }) => tagName === 'code').map(({ childNodes }) => childNodes[0].value);
    assert.ok(texts.includes(LINKS[1]) && texts.includes('`|<i>&.html:1:11'), texts.join('\n'));
    assert.equal(texts.length, 3 * LINKS.length);
  });

  it('stays text in junit, whose counts match its test cases', async () => {
    using site = createTemporaryWorkspace(FILES);
    const output = await runFormat(site.directory, 'junit');
    assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\uffff]|\]\]>|&(?!#\d+;)/u);
    const tagNames = Array.from(output.matchAll(/<([\w-]+)/g), ([, name]) => name);
    const failures = LINKS.flatMap(() => ['testcase', 'failure']);
    assert.deepEqual(tagNames, ['testsuites', 'testsuite', 'testcase', 'system-out', ...failures]);
    assert.match(output, /<testsuite name="hreflens" tests="4" failures="3" errors="0"/);
  });
});

describe('--help', () => {
  it('of a command lists only its own flags', async () => {
    const { status, stdout } = await runCommand('.', 'links', '--help');
    assert.match(stdout, /^Usage: hreflens links .*--target PATH/s);
    assert.deepEqual([status, stdout.includes('--fix')], [0, false]);
  });
});
