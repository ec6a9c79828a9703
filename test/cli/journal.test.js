// A batch is written completely or not at all, also if the process is killed.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { findJournals, recoverInterruptedWrites } from '../../server/src/node/journal/recovery.ts';
import { Transaction } from '../../server/src/node/journal/transaction.ts';
import { openSelection } from '../../server/src/node/open-selection.ts';
import { planMove } from '../../server/src/service/plan-move.ts';
import { CLI, runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { commitPlan, interruptAtEachCall, runInterrupted } from '../support/interruptions.js';
import { takeSnapshot } from '../support/snapshot.js';

const FILES = {
  'a.html': '<a href="docs/page.html">a</a>\n',
  'b.html': Buffer.from('\ufeff<a href="docs/page.html">é</a>\n', 'utf16le'),
  'docs/page.html': '<a href="../a.html"></a><a href="../new/deep/../../b.html"></a>\n',
  'logo.png': { linksTo: 'docs/logo.png' },
  'docs/logo.png': 'png',
};
const MOVE = ['mv', 'docs', 'new/deep/docs'];

function createMovePlan(directory) {
  const selection = openSelection({ cwd: directory, paths: [MOVE[1]], access: 'move' });
  return planMove(selection, { operand: MOVE[2], realPath: `${directory}/${MOVE[2]}` });
}

/** Has every type of step: edits that grow and shrink a file, a deletion, a symbolic link, a move and a creation. */
function createFullPlan(directory) {
  const plan = createMovePlan(directory);
  const createFilePlan = (name, after) => {
    const before = fs.readFileSync(`${directory}/${name}`);
    return { path: `${directory}/${name}`, before, after, text: before, edits: [] };
  };
  plan.files.push(createFilePlan('long.txt', Buffer.from('short')), createFilePlan('stub.txt', undefined));
  plan.creations.push({ path: `${directory}/docs/page.html`, content: 'redirect' });
  return structuredClone(plan);
}

/** Runs `args`, and calls the code `action` in that process just before it renames a file of the site. */
function createHookedArguments(action, args) {
  const hook = `import fs from 'node:fs';
    const { renameSync } = fs;
    fs.renameSync = (from, to) => { if (!from.endsWith('.journal')) { ${action} } renameSync(from, to); };`;
  return ['--import', `data:text/javascript,${encodeURIComponent(hook)}`, CLI, ...args];
}

function killDuringMove(directory, env = process.env) {
  const args = createHookedArguments("process.kill(process.pid, 'SIGKILL');", MOVE);
  assert.equal(spawnSync(process.execPath, args, { cwd: directory, env }).signal, 'SIGKILL');
}

async function getMovedSnapshot() {
  using site = createTemporaryWorkspace(FILES);
  assert.equal((await runCommand(site.directory, ...MOVE)).status, 0);
  return takeSnapshot(site.directory);
}

describe('the write journal', () => {
  const FULL_FILES = { ...FILES, 'long.txt': 'a longer old content', 'stub.txt': 'deleted' };

  // `findJournals` opens every journal of this user, so one of another process would shift each `callIndex`.
  const originalEnvironment = { XDG_STATE_HOME: process.env.XDG_STATE_HOME, TMPDIR: process.env.TMPDIR };
  let stateDirectory;
  beforeEach(() => {
    stateDirectory = fs.mkdtempDisposableSync(`${os.tmpdir()}/hreflens-state-`);
    for (const name of Object.keys(originalEnvironment)) process.env[name] = stateDirectory.path;
  });
  afterEach(() => {
    for (const [name, value] of Object.entries(originalEnvironment)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
    stateDirectory.remove();
  });

  for (const mode of ['kill', 'fail']) {
    it(`restores the workspace after an interruption at each file-system call (${mode})`, () => {
      using site = createTemporaryWorkspace(FULL_FILES);
      using reference = createTemporaryWorkspace(FULL_FILES);
      commitPlan(reference.directory, createFullPlan(reference.directory));
      const [before, plan] = [takeSnapshot(site.directory), createFullPlan(site.directory)];
      let partialCount = 0;
      const verifyRecovery = (callIndex) => {
        if (JSON.stringify(takeSnapshot(site.directory)) !== JSON.stringify(before)) partialCount++;
        recoverInterruptedWrites([site.directory]);
        assert.deepEqual(takeSnapshot(site.directory), before, `call ${callIndex}`);
        assert.deepEqual(findJournals([site.directory]), []);
      };
      const write = () => commitPlan(site.directory, plan);
      const count = interruptAtEachCall(write, verifyRecovery, mode);
      assert.ok(count > 30);
      assert.ok(mode === 'kill' ? partialCount > 20 : partialCount === 0, `${partialCount} partial states`);
      assert.deepEqual(takeSnapshot(site.directory), takeSnapshot(reference.directory));
    });
  }

  it('survives an interruption of the recovery at each call', () => {
    using site = createTemporaryWorkspace(FULL_FILES);
    const [before, plan] = [takeSnapshot(site.directory), createFullPlan(site.directory)];
    const recover = () => recoverInterruptedWrites([site.directory]);
    function killAfterLastStep() {
      for (let callIndex = 0; runInterrupted(callIndex, 'kill', () => commitPlan(site.directory, plan)); callIndex++) {
        if (takeSnapshot(site.directory)['docs/page.html']?.endsWith('redirect')) return callIndex;
        recover();
      }
    }
    const lastCallIndex = killAfterLastStep();
    const count = interruptAtEachCall(recover, (callIndex) => {
      assert.deepEqual(
        recover().flatMap(({ conflicts }) => conflicts),
        [],
      );
      assert.deepEqual(takeSnapshot(site.directory), before, `call ${callIndex}`);
      runInterrupted(lastCallIndex, 'kill', () => commitPlan(site.directory, plan));
    });
    assert.ok(count > 20);
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it('lets the same command succeed after SIGKILL, and keeps no file in the site', async () => {
    using site = createTemporaryWorkspace(FILES);
    killDuringMove(site.directory);
    assert.deepEqual(
      Object.keys(takeSnapshot(site.directory)).filter((name) => !(name in FILES)),
      ['docs', 'new', 'new/deep'],
    );
    const { status, stderr } = await runCommand(site.directory, ...MOVE);
    assert.match(stderr, /an earlier run was interrupted.*undone\n$/);
    assert.equal(status, 0);
    assert.deepEqual(takeSnapshot(site.directory), await getMovedSnapshot());
  });

  it('does not overwrite a file that the user changed after the interruption', async () => {
    using site = createTemporaryWorkspace(FILES);
    const before = takeSnapshot(site.directory);
    killDuringMove(site.directory);
    fs.appendFileSync(`${site.directory}/a.html`, 'edited');
    const edited = takeSnapshot(site.directory)['a.html'];
    const { stderr } = await runCommand(`${site.directory}/docs`, 'links');
    const [, backupPath] = /a\.html has changed since.* is in (.*)\n/.exec(stderr);
    assert.equal(fs.readFileSync(backupPath, 'utf8'), FILES['a.html']);
    fs.rmSync(backupPath);
    assert.deepEqual(takeSnapshot(site.directory), { ...before, 'a.html': edited });
  });

  it('writes nothing for a journal that was copied, as a checkout would', () => {
    using site = createTemporaryWorkspace(FILES);
    const env = { ...process.env, XDG_STATE_HOME: `${site.directory}/.git/state` };
    killDuringMove(site.directory, env);
    const [journalPath] = fs.globSync(`${env.XDG_STATE_HOME}/hreflens/*`);
    fs.copyFileSync(journalPath, `${journalPath}.copy`);
    fs.renameSync(`${journalPath}.copy`, journalPath);
    const before = takeSnapshot(site.directory);
    assert.equal(spawnSync(process.execPath, [CLI, 'links'], { cwd: site.directory, env }).status, 0);
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it('names a journal of a later version, and keeps it', async () => {
    using site = createTemporaryWorkspace(FILES);
    killDuringMove(site.directory);
    const [{ path: journalPath }] = findJournals([site.directory]);
    fs.writeFileSync(
      journalPath,
      fs.readFileSync(journalPath, 'latin1').replace('"version":1', '"version":2'),
      'latin1',
    );
    const { status, stderr } = await runCommand(site.directory, 'check');
    fs.rmSync(journalPath);
    assert.ok(stderr.includes(`${journalPath} records an interrupted edit in journal version 2`), stderr);
    assert.equal(status, 2);
  });

  it('uses the temporary directory if the state directory cannot be created', () => {
    using site = createTemporaryWorkspace(FILES);
    const env = { ...process.env, XDG_STATE_HOME: `${site.directory}/a.html/state` };
    const before = takeSnapshot(site.directory);
    killDuringMove(site.directory, env);
    spawnSync(process.execPath, [CLI, 'links'], { cwd: site.directory, env });
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it('makes a second run wait for the first, and plan after it', async () => {
    using site = createTemporaryWorkspace(FILES);
    let exited;
    {
      using transaction = Transaction.begin([site.directory], () => {});
      const plan = createMovePlan(site.directory);
      const announceWait =
        "data:text/javascript,const{wait}=Atomics;Atomics.wait=(...a)=>(process._rawDebug('waiting'),wait(...a))";
      const child = spawn(process.execPath, ['--import', announceWait, CLI, 'mv', 'a.html', 'z.html'], {
        cwd: site.directory,
      });
      exited = once(child, 'exit');
      await once(child.stderr, 'data');
      // A reader must not undo the batch of a live process.
      assert.equal((await runCommand(site.directory, 'links')).stderr, '');
      transaction.commit(plan, String);
    }
    assert.deepEqual(await exited, [0, null]);
    assert.match(fs.readFileSync(`${site.directory}/new/deep/docs/page.html`, 'utf8'), /"\.\.\/\.\.\/\.\.\/z\.html"/);
    assert.equal((await runCommand(site.directory, 'check')).status, 0);
  });
});

describe('a batch', () => {
  it('is undone if a file changed after it was planned', () => {
    using site = createTemporaryWorkspace(FILES);
    const plan = createMovePlan(site.directory);
    fs.appendFileSync(`${site.directory}/docs/page.html`, 'edited');
    const before = takeSnapshot(site.directory);
    assert.throws(
      () => commitPlan(site.directory, plan),
      /page\.html: it changed after it was read\. Nothing was changed/,
    );
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it('is refused if a file is read-only, also for root', async () => {
    using site = createTemporaryWorkspace(FILES);
    fs.chmodSync(`${site.directory}/b.html`, 0o444);
    const before = takeSnapshot(site.directory);
    const { status, stderr } = await runCommand(site.directory, ...MOVE);
    assert.deepEqual([status, stderr], [2, 'hreflens: cannot write b.html: it is read-only. Nothing was changed.\n']);
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it("keeps each file's inode, and with it the owner, group, mode, ACL, extended attributes and hard links", async () => {
    using site = createTemporaryWorkspace(FILES);
    const file = `${site.directory}/a.html`;
    fs.linkSync(file, `${site.directory}/hard-link.html`);
    fs.chmodSync(file, 0o640);
    if (process.getuid?.() === 0) fs.chownSync(file, 1234, 5678);
    const getMetadata = () => ['ino', 'uid', 'gid', 'mode', 'nlink'].map((key) => fs.statSync(file)[key]);
    const before = getMetadata();
    assert.equal((await runCommand(site.directory, ...MOVE)).status, 0);
    assert.deepEqual(getMetadata(), before);
    assert.match(fs.readFileSync(`${site.directory}/hard-link.html`, 'utf8'), /"new\/deep\/docs\/page\.html"/);
  });
});
