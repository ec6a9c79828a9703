import assert from 'node:assert/strict';
import { getUrlComponents, getSiteRelation } from '../../server/src/url/components.ts';

describe('anatomyOf', () => {
  it('takes a URL apart, and leaves out the password', () => {
    const url = new URL('https://m%C3%A9:hunter2@a.b.Bücher.co.uk:8443/x/my%20cat.html?mood=very+happy&n=%C3%A9&n#top');
    assert.deepEqual(getUrlComponents(url), {
      scheme: 'https',
      host: 'a.b.xn--bcher-kva.co.uk',
      unicodeHost: 'a.b.bücher.co.uk',
      port: 8443,
      origin: 'https://a.b.xn--bcher-kva.co.uk:8443',
      site: 'https://xn--bcher-kva.co.uk',
      registrableDomain: 'xn--bcher-kva.co.uk',
      publicSuffix: 'co.uk',
      subdomain: 'a.b',
      fileName: 'my cat.html',
      parameters: [
        ['mood', 'very happy'],
        ['n', 'é'],
        ['n', ''],
      ],
      userName: 'mé',
    });
  });

  it('leaves absent parts undefined', () => {
    const { unicodeHost, port, subdomain, fileName, userName } = getUrlComponents(
      new URL('https://example.com:443/a/'),
    );
    assert.deepEqual([unicodeHost, port, subdomain, fileName, userName], Array(5).fill(undefined));
  });

  const domains = {
    'https://www.a.github.io/': ['https://a.github.io', 'a.github.io', 'github.io'],
    'https://github.io/': ['https://github.io', undefined, 'github.io'],
    'https://www.example.com./': ['https://example.com.', 'example.com.', 'com.'],
    'https://a.b.unlisted/': ['https://b.unlisted', 'b.unlisted', 'unlisted'],
    'http://localhost:3000/': ['http://localhost', undefined, undefined],
    'http://app.localhost/': ['http://app.localhost', 'app.localhost', 'localhost'],
    'http://192.0.2.1:81/': ['http://192.0.2.1', undefined, undefined],
    'http://[2001:db8::1]/': ['http://[2001:db8::1]', undefined, undefined],
    'gopher://Gopher.Example.org:151/': [undefined, 'example.org', 'org'],
    'vscode://file/a': [undefined, undefined, undefined],
  };
  for (const [url, expected] of Object.entries(domains)) {
    it(`finds the site, domain and suffix of ${url}`, () => {
      const { site, registrableDomain, publicSuffix } = getUrlComponents(new URL(url));
      assert.deepEqual([site, registrableDomain, publicSuffix], expected);
    });
  }
});

describe('relationOf', () => {
  const relations = [
    ['https://example.com:443/a', 'https://example.com/b/', 'same-origin'],
    ['https://cat.example.co.uk:8443/', 'https://www.example.co.uk/', 'same-site'],
    ['http://localhost:1/', 'http://localhost:2/', 'same-site'],
    ['http://example.com/', 'https://example.com/', 'cross-site'],
    ['https://example.com./', 'https://example.com/', 'cross-site'],
    ['https://b.github.io/', 'https://a.github.io/', 'cross-site'],
    ['http://192.0.2.1/', 'http://198.51.2.1/', 'cross-site'],
    ['app://example.com/', 'app://example.com/', 'cross-site'],
  ];
  for (const [url, siteUrl, relation] of relations) {
    it(`${url} is ${relation} to ${siteUrl}`, () =>
      assert.equal(getSiteRelation(new URL(url), new URL(siteUrl)), relation));
  }
});
