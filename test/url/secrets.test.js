import assert from 'node:assert/strict';
import { isAccessToken, maskSecrets } from '../../server/src/url/secrets.ts';

const MASKED = {
  'https://user:hunter2@example.com/': 'https://user:***@example.com/',
  '//user:hunter2@example.com': '//user:***@example.com',
  'https:user:hunter2@example.com': 'https:user:***@example.com',
  'https:\\\\user:hunter2@example.com': 'https:\\\\user:***@example.com',
  'https:\\/\\/user:hunter2@example.com': 'https:\\/\\/user:***@example.com',
  'redis://:hunter2@example.com': 'redis://:***@example.com',
  'https://user:12345678@example.com': 'https://user:***@example.com',
  'https://user:1234@example.com': 'https://user:***@example.com',
  'https://me@example.org:hun@ter2@example.com/a@b': 'https://me@example.org:***@example.com/a@b',
  'https://user:hun ter2@example.com/': 'https://user:***@example.com/',
  'https://user:hun\nter2@example.com/': 'https://user:***@example.com/',
  'https://user:hunter2/x@example.com/': 'https://user:***@example.com/',
  'https://user:hun#ter?2@example.com/': 'https://user:***@example.com/',
  'https://user:hunter2&#64;example.com/': 'https://user:***&#64;example.com/',
  'https://user:hun%40ter2@example.com/': 'https://user:***@example.com/',
  'https://ghp_hunter2hunter2@example.com/': 'https://***@example.com/',
  'https://0123456789abcdef0123:x-oauth-basic@example.com/': 'https://***:***@example.com/',
  'https://user:#hunter2@example.com/': 'https://user:***@example.com/',
  'https://AbCdEfGhIjKlMnOpQr@example.com/': 'https://***@example.com/',
  'a?password=$hunter2': 'a?password=***',
  'https://sk_live_hunter2:@example.com/': 'https://***:@example.com/',
  '/go?to=https://user:hunter2@example.org/': '/go?to=https://user:***@example.org/',
  '/go?to=https%3A%2F%2Fuser%3Ahunter2%40example.org%2F': '/go?to=https%3A%2F%2Fuser%3A***%40example.org%2F',
  '/go?to=%2Fa%3Ftoken%3Dhunter2&b=1': '/go?to=%2Fa%3Ftoken%3D***&b=1',
  '/go?to=/a?token=hunter2': '/go?to=/a?token=***',
  'a.html?token=hunter2#top': 'a.html?token=***#top',
  'a?b=1&amp;api_key=hunter2&amp;X-Amz-Signature=hunter2': 'a?b=1&amp;api_key=***&amp;X-Amz-Signature=***',
  'a?accessToken=hunter2&user[password]=hunter2&KEY=hunter2': 'a?accessToken=***&user[password]=***&KEY=***',
  'a?%74oken=hunter2&user%5Bpassword%5D=hunter2': 'a?%74oken=***&user%5Bpassword%5D=***',
  'a?api%5Fkey=hunter2&%6B%65%79=hunter2': 'a?api%5Fkey=***&%6B%65%79=***',
  '/go?to=%2Fa%3Fb%3D1%26user%255Btoken%255D%3Dhunter2': '/go?to=%2Fa%3Fb%3D1%26user%255Btoken%255D%3D***',
  'a?token&#61;hunter2': 'a?token&#61;***',
  '"a?b=1\\u0026token\\u003dhunter2"': '"a?b=1\\u0026token\\u003d***"',
  '[a](a?api\\_key=hunter2)': '[a](a?api\\_key=***)',
  "get('a?password=hun'ter2')": "get('a?password=***')",
  'a#access_token=hunter2': 'a#access_token=***',
  'b { background: url(a.png?sig=hunter2); }': 'b { background: url(a.png?sig=***); }',
  '<a href="//a:hunter2@a.test">x</a> <a href="//b:hunter2@b.test">':
    '<a href="//a:***@a.test">x</a> <a href="//b:***@b.test">',
};

const UNCHANGED = [
  'https://example.com:8080/@user',
  'https://example.com/wiki/User:a@b',
  'https://[::1]:8080/@user',
  'http://localhost:${port}/@vite/client',
  'https://git@example.com/repository.git',
  'https://firstname.lastname1984@example.com/',
  'https://unpkg.com/@scope/name@1.0.0',
  'mailto:someone@example.com?subject=key',
  '<a href="https://example.com">Mail: someone@example.com</a>',
  '// Contact: someone@example.com',
  'a?monkey=1&keyword=2&token=&author=3',
  'a?mon%6Bey=1&key%77ord=2',
  'a?token={{ token }}&key=${key}',
  'file:///C:/images/logo@2x.png',
];

describe('maskSecrets', () => {
  for (const [text, expected] of Object.entries(MASKED)) {
    it(`masks ${JSON.stringify(text)}`, () => {
      assert.equal(maskSecrets(text), expected);
      assert.equal(maskSecrets(expected), expected);
    });
  }

  it('does not change text without a secret', () => {
    assert.deepEqual(UNCHANGED.map(maskSecrets), UNCHANGED);
  });

  it('distinguishes access tokens from login names', () => {
    assert.deepEqual(['glpat-abcdefgh', 'a1b2c3d4e5f6a7b8', 'anonymous', 'christopherjones1984'].map(isAccessToken), [
      true,
      true,
      false,
      false,
    ]);
  });
});
