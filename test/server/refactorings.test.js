// Refactorings whose edits depend on the client.
import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Editor, toUri, WATCHING } from '../support/editor.js';
import { createMemoryFileSystem } from '../support/memory-file-system.js';

const EXTENSION = { ...WATCHING, experimental: { hreflens: true } };

const start = (files, options) => Editor.start(['/w'], { fileSystem: createMemoryFileSystem(files), ...options });

/** Maps the path of each file that `edit` changes to its new text. */
function applyEdit(files, edit) {
  const entries = (edit?.documentChanges ?? [])
    .filter(({ edits }) => edits)
    .map(({ textDocument, edits }) => {
      const path = new URL(textDocument.uri).pathname;
      return [path, TextDocument.applyEdits(TextDocument.create('', '', 0, files[path] ?? ''), edits)];
    });
  return Object.fromEntries(entries);
}

async function moveFile(files, oldPath, newPath, participation) {
  const answers = {
    'hreflens/moveParticipation': () => ({ updatesImports: false, markdownUris: [], ...participation }),
  };
  await using editor = await start(files, { capabilities: participation ? EXTENSION : WATCHING, answers });
  const renames = [{ oldUri: toUri(oldPath), newUri: toUri(newPath) }];
  return applyEdit(files, await editor.request('workspace/willRenameFiles', { files: renames }));
}

describe('the move of a script', () => {
  const createScript = (style, module) => `import '${style}a.css';\nimport '${module}b';\n`;
  const files = { '/w/a.ts': createScript('./', './'), '/w/b.ts': '', '/w/a.css': '' };
  const inProject = { ...files, '/w/tsconfig.json': '{}' };

  for (const [title, workspaceFiles, participation, modulePrefix] of [
    ['leaves its imports of scripts to any other client', files, undefined, './'],
    ['leaves them to an extension that updates them', inProject, { updatesImports: true }, './'],
    ['updates them if the extension does not', inProject, { updatesImports: false }, '../'],
    ['updates them outside a project', files, { updatesImports: true }, '../'],
  ]) {
    it(title, async () => {
      const texts = await moveFile(workspaceFiles, '/w/a.ts', '/w/d/a.ts', participation);
      assert.deepEqual(texts, { '/w/a.ts': createScript('../', modulePrefix) });
    });
  }
});

describe('the migrate command', () => {
  const files = {
    '/w/index.html': '<!doctype html><a href="/a.html"><a href="http://old.example/a.html">',
    '/w/a.html': '',
  };
  const migrate = (editor, ...args) =>
    editor.request('workspace/executeCommand', { command: 'hreflens.server.migrate', arguments: args });

  it('has the client rewrite the links', async () => {
    await using editor = await start(files);
    await migrate(editor, 'http://old.example/', 'https://new.example/docs/');
    const texts = applyEdit(files, editor.listReceived('workspace/applyEdit')[0].edit);
    assert.equal(
      texts['/w/index.html'],
      '<!doctype html><a href="/docs/a.html"><a href="https://new.example/docs/a.html">',
    );
  });

  it('rejects a missing URL', async () => {
    await using editor = await start(files);
    await assert.rejects(migrate(editor, 'http://old.example/'), /URL/);
    assert.deepEqual(editor.listReceived('workspace/applyEdit'), []);
  });
});
