// A workspace on the disk, asked and changed in this process through the engine's facade.
import fs from 'node:fs';
import path from 'node:path';
import { TestService } from '../support/test-service.js';
import { nodeFileSystem } from '../../server/src/node/file-system.ts';
import { createPlan } from '../../server/src/service/plan.ts';
import { createTemporaryWorkspace } from '../support/directory.js';
import { commitPlan } from '../support/interruptions.js';

/** In a file's text, `‸` marks the cursor, and a second one the end of a selection. */
export class Site {
  #workspace;
  #selection;

  constructor(files) {
    const contents = Object.entries(files).map(([name, content]) => {
      if (typeof content !== 'string' || !content.includes('‸')) return [name, content];
      const [before, inside, after] = content.split('‸');
      const start = Buffer.byteLength(before);
      this.#selection = { name, span: { start, end: start + (after === undefined ? 0 : Buffer.byteLength(inside)) } };
      return [name, content.replaceAll('‸', '')];
    });
    this.#workspace = createTemporaryWorkspace(Object.fromEntries(contents));
    this.directory = this.#workspace.directory;
    this.reload();
  }

  [Symbol.dispose]() {
    this.#workspace[Symbol.dispose]();
  }

  reload() {
    this.analysis = new TestService(nodeFileSystem);
    this.root = this.analysis.tree.getDirectoryNode(this.directory);
    this.analysis.configure({ directories: [this.root], editorSettings: [], flags: undefined });
  }

  /** Learns who links to what, as an editor's session does. */
  settle() {
    while (this.analysis.incrementalChecker.step());
    return this;
  }

  get sources() {
    return this.analysis.listFiles(this.root);
  }

  /** The page and the span that `‸` marked. */
  get cursor() {
    return { page: this.page(this.#selection.name), span: this.#selection.span, offset: this.#selection.span.start };
  }

  getPath(name) {
    return `${this.directory}/${name}`;
  }

  getName(entry) {
    return path.relative(this.directory, entry.path);
  }

  file(name) {
    return this.root.find(name.split('/'));
  }

  page(name) {
    return this.analysis.getDocument(this.file(name));
  }

  read(name) {
    return fs.readFileSync(this.getPath(name), 'utf8');
  }

  problems() {
    const check = this.analysis.createChecker('hint');
    return this.sources.flatMap((file) => check(this.analysis.getDocument(file)).problems);
  }

  codes() {
    return this.problems().map(({ code }) => code);
  }

  apply(change) {
    commitPlan(this.directory, createPlan({ service: this.analysis, formatPath: String }, change));
    this.reload();
  }

  /** `names` maps each old path to its new one. Returns the texts of the unfixable references. */
  move(names) {
    const moves = Object.entries(names).map(([from, to]) => ({ from: this.getPath(from), to: this.getPath(to) }));
    const plan = this.analysis.planMove(moves, this.sources);
    const unfixable = plan.unfixableReferences.map(({ text }) => text);
    this.apply({ ...plan, moves });
    return unfixable;
  }
}
