import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { isEqualData } from '../../server/src/query/equality.ts';
import { InputMap, QueryCache, Watcher } from '../../server/src/query/query-cache.ts';

function createStore(values) {
  const cache = new QueryCache();
  cache.startRecording();
  const inputs = new InputMap(cache);
  const notified = new Set();
  return {
    cache,
    inputs,
    notified,
    readValue: (key) => (inputs.recordRead(key), values[key]),
    writeValue: (key, value) => ((values[key] = value), inputs.invalidate(key)),
    createWatcher: (subject) => new Watcher(cache, subject, () => notified.add(subject)),
    propagateAll: () => {
      let stepCount = 0;
      while (cache.propagateChange()) stepCount++;
      return stepCount;
    },
  };
}

describe('QueryCache', () => {
  it('recomputes a query only after a change to an input that it read', () => {
    const { cache, readValue, writeValue } = createStore({ a: 1, b: 1 });
    let runCount = 0;
    const query = cache.createQuery(() => (runCount++, readValue('a')));
    query.get();
    writeValue('b', 2);
    assert.deepEqual([query.get(), runCount], [1, 1]);
    writeValue('a', 2);
    assert.deepEqual([query.get(), runCount], [2, 2]);
  });

  it('stops a change at a query whose value is equal, however many watchers depend on it', () => {
    const { cache, notified, readValue, writeValue, createWatcher, propagateAll } = createStore({ a: 1 });
    const parity = cache.createQuery(() => ({ isOdd: readValue('a') % 2 === 1 }));
    for (let index = 0; index < 100; index++) createWatcher(index).run(() => parity.get());
    writeValue('a', 3);
    assert.deepEqual([propagateAll(), notified.size], [1, 0]);
    writeValue('a', 4);
    assert.deepEqual([propagateAll(), notified.size], [1, 100]);
  });

  it('caches an error until one of its inputs changes', () => {
    const { cache, readValue, writeValue } = createStore({ a: '{' });
    const query = cache.createQuery(() => JSON.parse(readValue('a')));
    assert.throws(() => query.get(), SyntaxError);
    writeValue('a', '1');
    assert.equal(query.get(), 1);
  });

  it('rejects a cycle', () => {
    const query = new QueryCache().createQuery(() => query.get());
    assert.throws(() => query.get(), /its own result/);
  });

  it('removes the reverse edges of what no watcher depends on', () => {
    const { cache, readValue, writeValue, createWatcher, propagateAll } = createStore({ a: 1 });
    const query = cache.createQuery(() => readValue('a'));
    const watcher = createWatcher('w');
    watcher.run(() => query.get());
    watcher.dispose();
    writeValue('a', 2);
    assert.deepEqual([propagateAll(), query.get()], [0, 2]);
  });

  it('agrees with an uncached evaluation of a random graph, and notifies each watcher whose value changed', async () => {
    const SIZE = 8;
    const node = fc.nat(SIZE - 1);
    const action = fc.tuple(
      fc.constantFrom('write', 'write', 'read', 'watch', 'dispose', 'step', 'settle', 'release'),
      node,
      node,
    );
    const graph = fc.array(fc.tuple(node, node, node), { minLength: SIZE, maxLength: SIZE });
    const property = fc.property(graph, fc.array(action, { maxLength: 60, size: 'max' }), (edges, actions) => {
      const values = Array(SIZE).fill(0);
      const { cache, inputs, notified, readValue, writeValue, createWatcher, propagateAll } = createStore(values);
      // Node `index` reads an input, which selects one of two earlier nodes.
      const evaluate = (index, read, get) => {
        const [key, first, second] = edges[index];
        const value = read(key);
        return index === 0 ? value % 2 : (value + get((value % 2 ? first : second) % index)) % 3;
      };
      const getExpected = (index) => evaluate(index, (key) => values[key], getExpected);
      const getCached = (index) => queries[index].get();
      const queries = edges.map((_, index) => cache.createQuery(() => evaluate(index, readValue, getCached)));
      const watchers = edges.map((_, index) => createWatcher(index));
      const watched = new Map();
      const watch = (index) =>
        watched.set(
          index,
          watchers[index].run(() => getCached(index)),
        );
      for (const [name, index, value] of [...actions, ['settle']]) {
        if (name === 'write') writeValue(index, value);
        else if (name === 'read') assert.equal(getCached(index), getExpected(index));
        else if (name === 'watch') watch(index);
        else if (name === 'step') cache.propagateChange();
        else if (name === 'release') inputs.releaseUnobserved();
        else if (name === 'dispose') {
          watchers[index].dispose();
          watched.delete(index);
          notified.delete(index);
        } else {
          propagateAll();
          for (const subject of notified) watch(subject);
          notified.clear();
          for (const [subject, actual] of watched) assert.equal(actual, getExpected(subject));
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('isEqualData', () => {
  const createData = (leaf) => ({ list: [new Set([1]), new Map([['key', { leaf }]])], bytes: Buffer.from('a') });

  it('compares plain data by structure', () => {
    assert.ok(isEqualData(createData(1), createData(1)));
    assert.ok(!isEqualData(createData(1), createData(2)));
  });

  it('compares functions, accessors and class instances by identity', () => {
    for (const create of [
      () => () => {},
      () => new QueryCache(),
      () => ({
        get lazy() {
          return 1;
        },
      }),
    ]) {
      assert.ok(!isEqualData(create(), create()));
    }
  });

  it('terminates on cyclic data', () => {
    const [first, second] = [{}, {}].map((value) => Object.assign(value, { self: value }));
    assert.ok(isEqualData(first, second));
  });
});
