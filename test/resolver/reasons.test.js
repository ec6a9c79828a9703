import assert from 'node:assert/strict';
import { formatReasonMessage, REASON_TABLES } from '../../server/src/resolver/reasons.ts';

describe('reasons', () => {
  it('have distinct kebab-case codes', () => {
    const codes = REASON_TABLES.flatMap((table) => Object.keys(table));
    const invalidCodes = codes.filter(
      (code, index) => !/^[a-z]+(?:-[a-z]+)*$/.test(code) || codes.indexOf(code) < index,
    );
    assert.deepEqual(invalidCodes, []);
  });

  it('insert their data verbatim', () => {
    const reason = { code: 'unreadable-target', data: { file: '{cause}$&', cause: 'permission denied' } };
    assert.equal(formatReasonMessage(reason), '{cause}$& cannot be read: permission denied');
  });
});
