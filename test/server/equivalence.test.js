// After any sequence of changes, with any timing, the server's diagnostics equal those of a fresh check.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { TestService } from '../support/test-service.js';
import { nodeFileSystem } from '../../server/src/node/file-system.ts';
import { CHANGED, CREATED, DELETED, Editor, UNWATCHING, toUri, WATCHING } from '../support/editor.js';
import { createScratchDirectory } from '../support/scratch.js';
import { history } from './histories.js';
import { getLanguage } from '../../server/src/languages/registry.ts';

const RUNS = Number(process.env.HREFLENS_RUNS ?? (process.env.HREFLENS_LONG ? 3000 : 40));
const SEED = Number(process.env.HREFLENS_SEED ?? 1);

const describeProblem = (uri, { start }, code, message) => `${uri}:${start.line}:${start.character} ${code} ${message}`;

/** As `check` does it, with the editor's buffers over the disk. */
function listFreshProblems(directoryPaths, values, buffers) {
  const analysis = new TestService(nodeFileSystem);
  const directories = directoryPaths.map((directory) => analysis.tree.getDirectoryNode(directory));
  const open = Array.from(buffers, ([name, text]) =>
    Object.assign(analysis.tree.getFileNode(name), { buffer: Buffer.from(text) }),
  );
  analysis.configure({
    directories,
    editorSettings: directories.map((directory) => ({ directory, values, origin: '' })),
  });
  const sources = new Set([...directories.flatMap((directory) => analysis.listFiles(directory)), ...open]);
  return [...sources]
    .filter((file) => getLanguage(file) && !analysis.isExcluded(file))
    .flatMap((file) => {
      const page = analysis.getDocument(file);
      return analysis
        .createChecker(file.buffer ? 'hint' : 'warning')(page)
        .problems.map((found) =>
          describeProblem(toUri(file.path), page.text.toRange(found), found.code, found.message),
        );
    });
}

const listPublishedProblems = ({ diagnostics }) =>
  [...diagnostics].flatMap(([uri, all]) =>
    all
      .filter(({ code }) => code !== 'settings')
      .map(({ range, code, message }) => describeProblem(uri, range, code, message)),
  );

/** A poll takes all that is under two seconds old as changed, which in a test is everything. This leaves it 20 ms. */
const agedFileSystem = {
  ...nodeFileSystem,
  stat(name) {
    const stat = nodeFileSystem.stat(name);
    return stat && Object.assign(stat, { ctimeMs: stat.ctimeMs - 1980 });
  },
};

const lstat = (name) => fs.lstatSync(name, { throwIfNoEntry: false });
const isLink = (name) => fs.existsSync(`${path.dirname(name)}/.`) && lstat(name)?.isSymbolicLink();
const listDescendants = (name) =>
  lstat(name)?.isDirectory()
    ? fs.readdirSync(name).flatMap((inner) => [path.join(name, inner), ...listDescendants(path.join(name, inner))])
    : [];
const containsSymbolicLink = (name) => name !== '/' && (containsSymbolicLink(path.dirname(name)) || isLink(name));
const selectByIndex = (names, index) => names.toSorted()[index % names.length];

/** Does each action to the disk and tells the editor, as an author and a watcher would. */
class Author {
  values = {};
  events = [];

  constructor(toPath, reportsContents) {
    this.toPath = toPath;
    this.reportsContents = reportsContents;
    this.directoryPaths = [toPath()];
  }

  #selectPath(index, pattern = /./) {
    return selectByIndex(
      listDescendants(this.toPath()).filter((name) => pattern.test(name) && !/\/(?:0\d+\.html|\.git)$/.test(name)),
      index,
    );
  }

  #report(name, type) {
    for (const each of [name, ...(this.reportsContents ? listDescendants(name) : [])]) this.events.push([each, type]);
  }

  /** Makes the directories above a path real ones. */
  #prepare(name) {
    const parent = path.dirname(name);
    if (parent === this.toPath()) return;
    this.#prepare(parent);
    if (lstat(parent)?.isDirectory()) return;
    this.#clear(parent);
    fs.mkdirSync(parent);
    this.#report(parent, CREATED);
  }

  #clear(name) {
    if (!name || !lstat(name)) return;
    this.#report(name, DELETED);
    if (lstat(name).isDirectory()) fs.rmSync(name, { recursive: true });
    else fs.unlinkSync(name);
  }

  #store(name, text) {
    this.#prepare(name);
    const isEdit = lstat(name)?.isFile();
    if (!isEdit) this.#clear(name);
    fs.writeFileSync(name, text);
    this.#report(name, isEdit ? CHANGED : CREATED);
  }

  write(name, text) {
    this.#store(this.toPath(name), text);
  }

  rewrite(index, text) {
    this.#store(this.#selectPath(index, /\.html$/) ?? this.toPath('a.html'), text);
  }

  type(name, text) {
    return this.editor.type(this.toPath(name), text);
  }

  retype(index, text) {
    return this.editor.type(this.#selectPath(index, /\.html$/) ?? this.toPath('a.html'), text);
  }

  async save(index) {
    const name = selectByIndex([...this.editor.buffers.keys()], index);
    if (!name) return;
    this.#store(name, this.editor.buffers.get(name));
    await this.editor.reportSave(name);
  }

  close(index) {
    const name = selectByIndex([...this.editor.buffers.keys()], index);
    return name && this.editor.close(name);
  }

  remove(index) {
    this.#clear(this.#selectPath(index));
  }

  move(index, name) {
    const [from, to] = [this.#selectPath(index), this.toPath(name)];
    if (!from || `${to}/`.startsWith(`${from}/`) || from.startsWith(`${to}/`)) return;
    this.#prepare(to);
    this.#clear(to);
    this.#report(from, DELETED);
    fs.renameSync(from, to);
    this.#report(to, CREATED);
  }

  symlink(target, name) {
    const to = typeof target === 'number' ? (this.#selectPath(target) ?? this.toPath()) : this.toPath(target);
    this.#prepare(this.toPath(name));
    this.#clear(this.toPath(name));
    fs.symlinkSync(to, this.toPath(name));
    this.#report(this.toPath(name), CREATED);
  }

  configure(values) {
    this.values = values;
    return this.editor.notify('workspace/didChangeConfiguration', { settings: null });
  }

  directories(names) {
    const listed = () => this.directoryPaths.map((directory) => ({ uri: toUri(directory), name: '' }));
    const removed = listed();
    this.directoryPaths = names.map((name) => this.toPath(name));
    return this.editor.notify('workspace/didChangeWorkspaceFolders', { event: { removed, added: listed() } });
  }
}

async function replayHistory({ files, hasManyPages, reportsContents, steps }, watches) {
  using toPath = createScratchDirectory();
  const author = new Author(toPath, reportsContents);
  for (const [name, text] of files) author.write(name, text);
  for (let index = 0; hasManyPages && index < 12; index++) {
    toPath.write(`0${index}.html`, '<!doctype html><a href=b.html#x>');
  }
  author.events = [];
  const capabilities = watches ? WATCHING : UNWATCHING;
  await using editor = await Editor.start([toPath()], {
    fileSystem: agedFileSystem,
    capabilities,
    sliceMs: 0,
    settings: () => author.values,
  });
  author.editor = editor;
  await editor.waitUntilSettled();

  for (const [index, [[action, ...args], pause]] of steps.entries()) {
    await author[action](...args);
    // A buffer with a tab stays a source when its file is deleted.
    await editor.notify('hreflens/tabs', { uris: Array.from(editor.buffers.keys(), toUri) });
    // A watcher reports such a directory under its link's path, which this author does not.
    if (author.directoryPaths.some(containsSymbolicLink)) return;
    const events = author.events.splice(0);
    if (watches && events.length > 0) await editor.reportFileEvents(...events);
    if (pause !== 'settle' && index < steps.length - 1) {
      void editor.waitUntilSettled();
      for (let turn = 0; turn < pause; turn++) await nextTurn();
      continue;
    }
    if (!watches) await editor.type(toPath('notes.txt'), '').then(() => editor.close(toPath('notes.txt')));
    await editor.waitUntilSettled();
    const [shown, fresh] = [
      listPublishedProblems(editor),
      listFreshProblems(author.directoryPaths, author.values, editor.buffers),
    ];
    assert.deepEqual(new Set(shown), new Set(fresh));
    assert.deepEqual(editor.listReceived('window/logMessage'), []);
  }
}

describe('the server equals a fresh check', function () {
  this.timeout(RUNS * 2000);
  for (const [client, watches] of [
    ['a client that watches files', true],
    ['a client that cannot, after an open', false],
  ]) {
    it(`for ${client}`, async () => {
      const property = fc.asyncProperty(history, (given) => replayHistory(given, watches));
      await fc.assert(property, { seed: SEED, numRuns: RUNS, includeErrorInReport: true });
    });
  }
});
