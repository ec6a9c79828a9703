import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { decodeParts, validateMailtoUrl, validateTelUrl } from '../../server/src/url/opaque/decode.ts';

const RUNS = { seed: 1, numRuns: 500 };

function generateText(pieces) {
  return fc.string({ unit: fc.constantFrom(' ', ...pieces.split(' ')), maxLength: 12, size: 'max' });
}

describe('decodeParts', () => {
  const parts = {
    'mailto:a+tag@example.org,b@example.org?To=c@example.org&subject=Caf%C3%A9+1&cc=&body=a%0D%0Ab#x': {
      to: 'a+tag@example.org, b@example.org, c@example.org',
      subject: 'Café+1',
      body: 'a\r\nb',
    },
    'MAILTO:?subject=100%': { subject: '100%' },
    'tel:+1-858-555-0100;ext=12': { number: '+1-858-555-0100', extension: '12' },
    'tel:5550100;phone-context=%2B1858': { number: '5550100', context: '+1858' },
    'sms:+15550100,+15550101?body=Hi%20there': { number: '+15550100, +15550101', body: 'Hi there' },
    'sms:+15550100&body=Hi': { number: '+15550100', body: 'Hi' },
    'data:,Hello%2C%0Aworld#x': {
      'media type': 'text/plain',
      charset: 'US-ASCII',
      size: '12 bytes',
      text: 'Hello, world',
    },
    'data:;charset=latin1,%E9': { 'media type': 'text/plain', charset: 'latin1', size: '1 byte', text: 'é' },
    'data:Image/SVG+xml;utf8,<svg>é': { 'media type': 'image/svg+xml', size: '7 bytes', text: '<svg>é' },
    'data:text/html; BASE64,SG k%3D': { 'media type': 'text/html', encoding: 'base64', size: '2 bytes', text: 'Hi' },
    'data:image/gif;base64,R0lG': { 'media type': 'image/gif', encoding: 'base64', size: '3 bytes' },
    'data:image/gif;base64,R0lG!': { 'media type': 'image/gif', encoding: 'base64, not valid' },
    'data:text/plain': {},
    'https://example.org/': {},
  };
  for (const [url, expected] of Object.entries(parts)) {
    it(url, () => assert.deepEqual(decodeParts(url), Object.entries(expected)));
  }

  it('previews only the start of a large body', () => {
    const { size, text } = Object.fromEntries(decodeParts(`data:text/plain;base64,${'YWJj'.repeat(5e6)}`));
    assert.equal(size, '15.0 MB');
    assert.match(text, /^[abc]{80}…$/);
  });

  it('agrees with fetch on the type and size of a data: URL', async () => {
    const headers = fc.constantFrom('', 'text/html', ';base64', 'image/png;base64', 'nonsense', ' a/b ; base64 ');
    const property = fc.property(headers, generateText('A Qk = % %3D %20 %e9 é , #'), async (header, body) => {
      const url = new URL(`data:${header},${body}`).href;
      const parts = Object.fromEntries(decodeParts(url));
      const response = await fetch(url).catch(() => undefined);
      if (!response) return assert.equal(parts.encoding, 'base64, not valid');
      assert.equal(parts['media type'], response.headers.get('content-type').split(';')[0]);
      assert.equal(Number.parseInt(parts.size), (await response.bytes()).length);
    });
    await fc.assert(property, RUNS);
  });

  it('returns no empty part, whatever the URL', async () => {
    const schemes = fc.constantFrom('mailto:', 'tel:', 'sms:', 'data:');
    const property = fc.property(
      schemes,
      generateText('a 1 ? & = ; , " % %FF # @ \ud83d ;base64 ;charset='),
      (scheme, rest) => {
        assert.ok(decodeParts(scheme + rest).every(([label, value]) => label && value));
      },
    );
    await fc.assert(property, RUNS);
  });
});

describe('validateMailtoUrl', () => {
  const fine = [
    'mailto:',
    'mailto:?subject=Hello',
    'mailto:a+tag@example.org,%20b@example.org?cc=c+d@example.org&body=a%0d%0ab',
    'mailto:a%40example.org',
    'mailto:%22a,%20b%22@example.org',
    "mailto:o'brien@bücher.example",
    'mailto:Ann%20%3Cann@example.org%3E',
    'mailto:a@example.org?subject=C++&body=1+1%20is%202',
  ];
  for (const link of fine) it(`accepts ${link}`, () => assert.equal(validateMailtoUrl(link), undefined));

  const errors = [
    ['mailto:a+b@example.org?Subject=Hi+there', /plus sign/, 'mailto:a+b@example.org?Subject=Hi%20there'],
    ['mailto:?body=a%0Ab\nc%0D%0Ad', /%0D%0A/, 'mailto:?body=a%0D%0Ab%0D%0Ac%0D%0Ad'],
    ['mailto:?subject=a%0Ab&body=c+d', /subject/, 'mailto:?subject=a%20b&body=c%20d'],
    ['mailto:example.org', /"example.org" is not/],
    ['mailto://a@example.org', /two slashes/, 'mailto:a@example.org'],
    ['mailto:a@example.org&subject=Hi', /is not/],
    ['mailto:a@example.org;b@example.org', /is not/],
    ['mailto:a@example.org?bcc=b..c@example.org', /"b..c@example.org" is not/],
  ];
  for (const [link, message, fixed] of errors) {
    it(`rejects ${JSON.stringify(link)}`, () => {
      assert.match(validateMailtoUrl(link).message, message);
      assert.equal(validateMailtoUrl(link).fixed, fixed);
    });
  }

  it('returns a fix that leaves no error', async () => {
    const property = fc.property(generateText('a b + %0A %0D \n &body= &subject= &x= #'), (query) => {
      const fixed = validateMailtoUrl(`mailto:a@example.org?body=${query}`)?.fixed;
      assert.equal(fixed && validateMailtoUrl(fixed), undefined);
    });
    await fc.assert(property, RUNS);
  });
});

describe('validateTelUrl', () => {
  const fine = [
    'tel:+1-(858)-555.0100;ext=1',
    'tel:%2B44%2020%207946%200000',
    'tel:555-0100;phone-context=+1-858',
    'tel:112',
    'tel:*100%23',
    'sms:72345?body=STOP',
    'sms:?body=Hello',
    'sms:+15550100,+15550101',
  ];
  for (const link of fine) it(`accepts ${link}`, () => assert.equal(validateTelUrl(link), undefined));

  const errors = {
    'tel:555-0100': /"555-0100"/,
    'tel:0044 20 7946 0000': /country code/,
    'tel:+020 7946 0000': /country code/,
    'sms:+15550100,5550101?body=a': /"5550101"/,
    'tel:': /no phone number/,
  };
  for (const [link, message] of Object.entries(errors)) {
    it(`rejects ${link}`, () => assert.match(validateTelUrl(link), message));
  }
});
