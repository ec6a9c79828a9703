// What each step of a case does. A step gets the site, its argument and its lines.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { getReport, runCommand } from '../command.js';
import { encodeLines, getEncoding, splitOptions } from './parse.js';

const VERDICTS = new Set(['ok', 'broken', 'unchecked']);

const splitWords = (text) => text.match(/[^ ]+/g) ?? [];
const splitFirstWord = (text) => text.split(/ (.*)/s);
const formatLabel = ({ file, line, code }) => `${file}:${line} ${code}`;
const isErrorOrWarning = ({ severity }) => severity === 'error' || severity === 'warning';
const listErrorLabels = (problems) => problems.filter(isErrorOrWarning).map(formatLabel);

function assertSameItems(actual, expected, subject) {
  const [actualText, expectedText] = [actual, expected].map((items) =>
    items.toSorted((a, b) => (a < b ? -1 : 1)).join(', '),
  );
  assert.ok(actualText === expectedText, `${subject} returned [${actualText}], expected [${expectedText}]`);
}

function assertContainsParts(text, parts) {
  for (const part of parts) {
    const isExpected = !part.startsWith('!');
    assert.ok(text.includes(isExpected ? part : part.slice(1)) === isExpected, `expected ${part} of:\n${text}`);
  }
}

/** Advice counts only where a mark names it. */
function assertMarkedProblems(problems, marks, entryPoint) {
  const marked = marks.flatMap((mark) =>
    mark.words.map((word) => ({
      label: formatLabel({ ...mark, code: word.replace('!', '') }),
      isExpected: word[0] !== '!',
    })),
  );
  const counted = problems.filter(
    (problem) => isErrorOrWarning(problem) || marked.some(({ label }) => label === formatLabel(problem)),
  );
  const expected = marked.filter(({ isExpected }) => isExpected).map(({ label }) => label);
  assertSameItems(counted.map(formatLabel), expected, entryPoint);
}

async function checkLinkMarks({ directory }, marks) {
  const { links } = await getReport(directory, 'links');
  for (const { file, line, words } of marks) {
    const here = links.filter((link) => link.file === file && link.line === line);
    const found = VERDICTS.has(words[0])
      ? new Set(here.map(({ verdict }) => verdict))
      : here.map(({ resolved }) => resolved ?? '?');
    assertSameItems([[...found].join(' ') || 'none'], [words.join(' ')], `${file}:${line}`);
  }
}

async function checkProblemMarks(site, marks) {
  const [{ problems }, editor] = await Promise.all([
    getReport(site.directory, 'check', '--level', 'hint'),
    site.editor(),
  ]);
  assertMarkedProblems(problems, marks, 'check');
  assertSameItems(listErrorLabels(await editor.problems()), listErrorLabels(problems), 'the server');
  for (const { file } of marks) await editor.open(file);
  assertMarkedProblems(await editor.problems(), marks, 'the server, with the files open,');
}

export async function checkMarks(site) {
  const [linkMarks, problemMarks] = ['▶', '◀'].map((sign) => site.marks.filter((mark) => mark.sign === sign));
  if (linkMarks.length > 0) await checkLinkMarks(site, linkMarks);
  if (problemMarks.length > 0 || linkMarks.length === 0) await checkProblemMarks(site, problemMarks);
}

const createEditorStep =
  (step) =>
  async (site, ...rest) =>
    step(await site.editor(), ...rest);

const createLocationStep = (method) =>
  createEditorStep(async (editor, location, lines) => {
    const params = { ...(await editor.openAt(location)), context: { includeDeclaration: false } };
    const found = [(await editor.request(method, params)) ?? []].flat().map((result) => {
      const { start } = result.range ?? result.targetSelectionRange;
      return `${editor.getRelativePath(result.uri ?? result.targetUri)}:${start.line + 1}`;
    });
    assertSameItems(found, lines, method);
  });

const createHoverStep = (view) =>
  createEditorStep(async (editor, location, lines) => {
    const hover = await editor.request('textDocument/hover', await editor.openAt(location));
    assertContainsParts(view(hover?.contents.value ?? ''), lines);
  });

export const STEPS = {
  marks: checkMarks,

  git({ directory }, args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    execFileSync('git', [...identity, ...splitWords(args)], { cwd: directory, stdio: 'pipe' });
  },

  async check({ directory }, args, lines) {
    const { problems, status } = await getReport(directory, 'check', ...splitWords(args));
    assertSameItems(problems.map(formatLabel), lines, 'check');
    assert.equal(status, lines.length > 0 ? 1 : 0);
  },

  async orphans({ directory }, args, lines) {
    assertSameItems((await getReport(directory, 'orphans', ...splitWords(args))).orphans, lines, 'orphans');
  },

  async routes({ directory }, args, lines) {
    const { routes } = await getReport(directory, 'routes', ...splitWords(args));
    const listed = routes.flatMap(({ source, url, anchors = [] }) =>
      ['', ...anchors.map((id) => `#${id}`)].map((fragment) => `${source} ${url}${fragment}`),
    );
    for (const line of lines) assert.ok(listed.includes(line), `"${line}" is not among:\n${listed.join('\n')}`);
  },

  async run({ directory }, args, lines) {
    const { status, stdout, stderr } = await runCommand(directory, ...splitWords(args));
    const exit = lines.find((line) => /^exit \d+$/.test(line));
    const noStackTrace = '!    at ';
    assertContainsParts(stdout + stderr, [...lines.filter((line) => line !== exit), noStackTrace]);
    if (exit) assert.equal(`exit ${status}`, exit, `exit ${status} after:\n${stdout}${stderr}`);
  },

  contains({ directory }, file, lines) {
    assertContainsParts(fs.readFileSync(path.join(directory, decodeURIComponent(file)), 'utf8'), lines);
  },

  text({ directory }, heading, lines) {
    const { path: file, options } = splitOptions(heading);
    const [actual, expected] = [
      fs.readFileSync(path.join(directory, decodeURIComponent(file))),
      encodeLines(lines, options),
    ];
    assert.ok(actual.equals(expected), `it is:\n${actual.toString(getEncoding(options))}`);
  },

  diagnostics: createEditorStep(async (editor, _, lines) =>
    assertSameItems(listErrorLabels(await editor.problems()), lines, 'the server'),
  ),

  hover: createHoverStep((markdown) => markdown.replace(/\\([!-/:-@[-`{-~])/g, '$1')),
  markup: createHoverStep((markdown) => markdown.replace(/(`+).*?\1/gs, '')),
  definition: createLocationStep('textDocument/definition'),
  references: createLocationStep('textDocument/references'),

  complete: createEditorStep(async (editor, location, lines) => {
    const params = await editor.openAt(location);
    const answer = (await editor.request('textDocument/completion', params)) ?? [];
    const file = editor.getRelativePath(params.textDocument.uri);
    const results = (answer.items ?? answer).map(({ textEdit: { range, replace, newText } }) =>
      editor.getTextAfter(file, [{ range: range ?? replace, newText }]),
    );
    assertContainsParts(results.map((text) => text.split('\n')[params.position.line]).join('\n'), lines);
  }),

  action: createEditorStep(async (editor, argument) => {
    const [kind, location] = splitFirstWord(argument);
    const actions = await editor.listActionsAt(location, kind);
    const chosen = actions.find(({ isPreferred }) => isPreferred) ?? actions[0];
    assert.ok(chosen?.edit, 'no action with an edit is offered');
    await editor.apply(chosen.edit);
  }),

  'no-action': createEditorStep(async (editor, argument) => {
    const [kind, location] = splitFirstWord(argument);
    const titles = (await editor.listActionsAt(location, kind)).map(({ title }) => title);
    assertSameItems(titles, [], 'the server');
  }),

  rename: createEditorStep(async (editor, argument) => {
    const [newName, location] = splitFirstWord(argument);
    await editor.apply(await editor.request('textDocument/rename', { ...(await editor.openAt(location)), newName }));
  }),

  move: createEditorStep((editor, paths) =>
    editor.move(paths.match(/\S+ \S+/g).map((pair) => splitWords(pair).map(decodeURIComponent))),
  ),
  edit: createEditorStep((editor, file, lines) => editor.type(file, encodeLines(lines).toString())),
  write: createEditorStep((editor, file, lines) => editor.save(file, encodeLines(lines).toString())),
  delete: createEditorStep((editor, file) => editor.delete(file)),
  close: createEditorStep((editor, file) => editor.close(file)),
};
