// Static evaluation of JavaScript, TypeScript and Python configuration.
import assert from 'node:assert/strict';
import path from 'node:path';
import { evaluateScript } from '../../server/src/frameworks/evaluation/javascript.ts';
import { evaluatePython } from '../../server/src/frameworks/evaluation/python.ts';
import { getReturnValue, getSetting, isUnknown } from '../../server/src/frameworks/evaluation/values.ts';

const UNKNOWN_MARK = '<unknown>';

const toJson = (value) => JSON.parse(JSON.stringify([value], (_, part) => (isUnknown(part) ? UNKNOWN_MARK : part)))[0];

function runScript(text, modules = {}) {
  const resolveImport = (specifier) =>
    specifier in modules ? { path: path.posix.join('/app', specifier), text: modules[specifier] } : undefined;
  return evaluateScript({ path: '/app/tool.config.ts', text }, { workingDirectory: '/app', resolveImport });
}

function runPython(text, modules = {}) {
  const resolveImport = (name) => (name in modules ? { path: `/app/site/${name}.py`, text: modules[name] } : undefined);
  return evaluatePython({ path: '/app/site/settings.py', text }, { workingDirectory: '/app', resolveImport });
}

describe('evaluateScript', () => {
  const EXPECTED_SETTINGS = [
    ['export default { a: "x" } as const', 'x'],
    ['const a = "x"; module.exports = { a }', 'x'],
    ['exports.a = `x${1}` + "y"', 'x1y'],
    ['export = { "a": "x" }', 'x'],
    ['const config = { a: "x" }; config.a = "y"; export { config as default }', 'y'],
    ['const { b: { c = "x" } } = { b: {} }; export default { ["a"]: c }', 'x'],
    ['export default defineConfig(async () => ({ ...{ a: "x" } }))', 'x'],
    ['export default withA({ a: "y" })(withB({ a: "x" }))', 'x'],
    ['import p from "node:path"; export default { a: p.resolve("b", "../c") }', '/app/c'],
    ['const at = (name) => require("path").join(__dirname, name); exports.a = at("b")', '/app/b'],
    ['export default { a: new URL("./b c", import.meta.url).pathname }', '/app/b%20c'],
    ['export default { a: ["x", "y"].map((name) => `${name}/`) }', ['x/', 'y/']],
    ['const a = []; for (const name of ["x", "y"]) a.push(name); export default { a }', ['x', 'y']],
    ['export default { a: false ? "x" : null ?? "y" }', 'y'],
    ['export default { a: process.env.A ? "x" : "x" }', 'x'],
    ['export default { a: [isCi && "x", ...(isCi ? ["y"] : [])] }', [UNKNOWN_MARK, 'y']],
    ['export default { ...preset, a: "x" }', 'x'],
    ['export default { b: { a: "x" } /* a: "y" */ }', null],
    ['export default { a: "x", ...preset }', UNKNOWN_MARK],
    ['export default { ...preset }', UNKNOWN_MARK],
    ['export default { a: process.env.A || "x" }', UNKNOWN_MARK],
    ['export default { ...(isCi && { a: "x" }) }', UNKNOWN_MARK],
    ['let a = "x"; if (isCi) a = "y"; export default { a }', UNKNOWN_MARK],
    ['let a = "x"; switch (mode) { case 1: a = "y" } export default { a }', UNKNOWN_MARK],
    ['export default ({ mode }) => { if (mode) return { a: "x" }; return {} }', UNKNOWN_MARK],
    ['export default createConfig()', UNKNOWN_MARK],
    ['const loop = () => loop(); export default { a: loop() }', UNKNOWN_MARK],
    [`let a = "x"; ${'a += a;'.repeat(64)} export default { a }`, UNKNOWN_MARK],
  ];
  for (const [text, expected] of EXPECTED_SETTINGS) {
    it(text.slice(0, 100), () => assert.deepEqual(toJson(getSetting(runScript(text).config, 'a')), expected));
  }

  it('follows local imports, cyclic ones included', () => {
    const { config } = runScript(
      'import b, { c } from "./b.js"; export default { b, c, d: require("./d.json").name }',
      {
        './b.js': 'import "./b.js"; export const c = "x"; export default import.meta.dirname',
        './d.json': '{"name": "y"}',
      },
    );
    assert.deepEqual(toJson(config), { b: '/app', c: 'x', d: 'y' });
  });

  it('records the calls in callbacks, under the names of their packages', () => {
    const { calls } = runScript('const web = require("express"); start((app) => app.use("/a", web.static("b")))');
    assert.deepEqual(
      calls.map(({ qualifiedName }) => qualifiedName),
      ['start', 'express.static', 'app.use'],
    );
  });

  it("evaluates a method's return value", () => {
    const { config } = runScript('export default { async redirects() { return [{ source: "/a" }] } }');
    assert.deepEqual(toJson(getReturnValue(getSetting(config, 'redirects'))), [{ source: '/a' }]);
  });

  it('reports the offset of a syntax error', () => {
    const { config, parseFailure } = runScript('export default {\n a: ;\n}');
    assert.ok(isUnknown(config));
    assert.equal(parseFailure.offset, 21);
  });

  it('stops evaluating code that would take exponential time', () => {
    const functions = Array.from(
      { length: 12 },
      (_, index) => `const f${index + 1} = () => [${`f${index}(),`.repeat(9)}];`,
    );
    assert.ok(isUnknown(runScript(`const f0 = () => 1; ${functions.join('')} export default { a: f12() }`).config));
  });

  it("does not change this process's objects", () => {
    runScript(
      'const a = {}; a.__proto__.polluted = 1; module.constructor.prototype.polluted = 1; module.__proto__ = a',
    );
    assert.equal({}.polluted, undefined);
  });
});

describe('evaluatePython', () => {
  const EXPECTED_SETTINGS = [
    ['A = "x"  # A = "y"', 'x'],
    ['"""\nA = "y"\n"""\nA: str = \'x\' "y"', 'xy'],
    ['from pathlib import Path\nA = Path(__file__).resolve().parents[1] / "b"', '/app/b'],
    ['from os.path import dirname, join as j\nA = j(dirname(__file__), "..", "b")', '/app/b'],
    ['import environ\nROOT = environ.Path(__file__) - 2\nA = str(ROOT.path("b"))', '/app/b'],
    ['B = "x"\nA = f"{B}/{{y}}" + "%s/" % B', 'x/{y}x/'],
    ['def at(*names):\n  return os.path.join("/app", *names)\nA = at("b", "c")', '/app/b/c'],
    ['A = ("x",)\nA += ("y",)', ['x', 'y']],
    ['A = ["x"]\nif DEBUG:\n  A.append(("y", "z"))', ['x', ['y', 'z']]],
    ['A = {"b": [True, None], **{"c": 1}}', { b: [true, null], c: 1 }],
    ['try:\n  from .local import *\nexcept ImportError:\n  pass', null],
    ['from preset import *', UNKNOWN_MARK],
    ['A = "x" if DEBUG else "y"', UNKNOWN_MARK],
    ['A = "x"\nif DEBUG:\n  A = "y"', UNKNOWN_MARK],
    ['A = os.environ.get("A", "x")', UNKNOWN_MARK],
    ['A = [name for name in B]', UNKNOWN_MARK],
  ];
  for (const [text, expected] of EXPECTED_SETTINGS) {
    it(JSON.stringify(text), () => assert.deepEqual(toJson(getSetting(runPython(text).variables, 'A')), expected));
  }

  it('follows a star import', () => {
    const { variables } = runPython('from .base import *\nA = A + ["y"]', { '.base': 'A = ["x"]' });
    assert.deepEqual(getSetting(variables, 'A'), ['x', 'y']);
  });

  it('does not throw on any prefix of a module', () => {
    const text =
      'from a import (b as c)\n@d.e("f", g=1)\ndef h(i, *j, k=2):\n  return {"l": f"{i}"}[1] if i else m.n(*j)\nA, B = h(1), [2]\nA += 1\n';
    for (let length = 0; length <= text.length; length++) assert.ok(runPython(text.slice(0, length)).variables);
  });
});
