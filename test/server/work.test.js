// A change redoes only what depends on it. These count work, not time.
import assert from 'node:assert/strict';
import { TestService } from '../support/test-service.js';
import { CHANGED, Editor, UNWATCHING } from '../support/editor.js';
import { createMemoryFileSystem } from '../support/memory-file-system.js';

const PAGES = 600;
const createPage = (body) => `<!doctype html><html>${body}</html>`;

function createSite() {
  const files = {
    '/w/index.html': createPage('<p id=a><img src=/i.png>'),
    '/w/i.png': '',
    '/w/fan.html': createPage('<a href=d/5.html#b>'),
  };
  for (let index = 0; index < PAGES; index++) {
    files[`/w/d/${index}.html`] = createPage('<p id=b><a href="/index.html#a"><img src=../i.png>');
  }
  return files;
}

/** What the checker does after `change`, in a site that it has indexed. */
function measureWorkAfter(change, files = createSite()) {
  const analysis = new TestService(createMemoryFileSystem(files));
  const { incrementalChecker: checker, tree } = analysis;
  const finishWork = () => {
    const steps = [];
    for (let step = checker.step(); step; step = checker.step()) steps.push(step);
    return { steps: steps.length, checked: steps.flatMap(({ file }) => file?.name ?? []) };
  };
  analysis.configure({ directories: [tree.getDirectoryNode('/w')], editorSettings: [] });
  finishWork();
  change({
    type: (path, text) => checker.setBuffer(tree.getFileNode(path), Buffer.from(createPage(text))),
    write(path, text) {
      const isEdit = path in files;
      files[path] = text;
      checker.applyFileEvents([{ path, isEdit }]);
    },
  });
  return finishWork();
}

describe('the work after a change', () => {
  for (const link of ['x.html', '/x.html', 'https://example.com/x']) {
    it(`is the page alone while ${link} is typed`, () => {
      const { steps, checked } = measureWorkAfter(({ type }) => type('/w/d/5.html', `<p id=b><a href="${link}">`));
      assert.deepEqual(checked, ['5.html']);
      assert.ok(steps < 5, `${steps} steps`);
    });
  }

  it('checks no other page where inference reads the link and learns nothing', () => {
    assert.deepEqual(measureWorkAfter(({ type }) => type('/w/d/0.html', '<p id=b><a href="/x">')).checked, ['0.html']);
  });

  it('includes the pages that link to it once its ids change', () => {
    assert.deepEqual(measureWorkAfter(({ type }) => type('/w/d/5.html', '')).checked, ['5.html', 'fan.html']);
  });

  it('is no page for an edited image', () => {
    assert.deepEqual(measureWorkAfter(({ write }) => write('/w/i.png', 'new')).checked, []);
  });

  it('is a new file, and the pages that missed one', () => {
    const files = { ...createSite(), '/w/seeker.html': createPage('<a href=new.html>') };
    const { checked } = measureWorkAfter(({ write }) => write('/w/new.html', createPage('')), files);
    assert.deepEqual(new Set(checked), new Set(['new.html', 'seeker.html']));
  });

  it('reads nothing again when a client that cannot watch opens a file', async () => {
    const fileSystem = createMemoryFileSystem(createSite());
    await using editor = await Editor.start(['/w'], { fileSystem, capabilities: UNWATCHING });
    await editor.waitUntilSettled();
    fileSystem.touched = [];
    await editor.type('/w/fan.html', createPage(''));
    await editor.waitUntilSettled();
    assert.deepEqual(fileSystem.touched, []);
  });

  it('lets a hover pass a branch switch, and checks the open file only a few times', async () => {
    const files = createSite();
    await using editor = await Editor.start(['/w'], { fileSystem: createMemoryFileSystem(files), sliceMs: 0 });
    await editor.type('/w/fan.html', '');
    await editor.waitUntilSettled();
    const switched = Object.keys(files).filter((path) => path.startsWith('/w/d/'));
    for (const path of switched) files[path] = '<!doctype html><script></script><a href="/gone.html">';
    editor.received = [];
    await editor.reportFileEvents(...switched.map((path) => [path, CHANGED]));
    const settled = editor.waitUntilSettled();
    assert.ok(await editor.requestAt('hover', '/w/fan.html', createPage('<a href="index.html‸">')));
    assert.ok(editor.listReceived('textDocument/publishDiagnostics').length < 5);
    await settled;
    const pushes = editor.listReceived('textDocument/publishDiagnostics').length;
    assert.ok(pushes >= PAGES && pushes < PAGES + 5, `${pushes} pushes`);
  });
});

describe('the memory of a session', () => {
  it('retains no node of the files that rebuilds replace with newly hashed names', () => {
    const files = {};
    const service = new TestService(createMemoryFileSystem(files));
    const { incrementalChecker: checker, tree } = service;
    service.configure({ directories: [tree.getDirectoryNode('/w')], editorSettings: [] });
    const rebuildSite = (hash) => {
      const deletedPaths = Object.keys(files).filter((path) => path.startsWith('/w/assets/'));
      for (const path of deletedPaths) delete files[path];
      for (let index = 0; index < 10; index++) {
        files[`/w/assets/${index}.${hash}.css`] = '';
        files[`/w/${index}.html`] = createPage(`<link rel=stylesheet href="assets/${index}.${hash}.css">`);
      }
      checker.applyFileEvents([...deletedPaths, ...Object.keys(files)].map((path) => ({ path, isEdit: false })));
      while (checker.step());
      return tree.listNodes().toArray().length;
    };
    const nodeCounts = [0, 1, 2, 3].map(rebuildSite);
    assert.equal(nodeCounts[3], nodeCounts[1]);
  });
});
