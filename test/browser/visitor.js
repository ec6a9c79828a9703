// What a visitor gets. These functions run in the page.

/** Whether each URL of the page's own origin is served, and its fragment matches an element. */
export async function getVerdicts(urls) {
  async function getVerdict(href) {
    const url = new URL(href);
    if (url.origin !== location.origin) return 'unchecked';
    const response = await fetch(url);
    if (!response.ok) return 'broken';
    if (url.hash === '' || decodeURI(url.hash.replace(/%(?![0-7][\da-f])/gi, '%25')).toLowerCase() === '#top') {
      return 'ok';
    }
    const frame = Object.assign(document.createElement('iframe'), { src: response.url + url.hash });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
    const target = frame.contentDocument.querySelector(':target');
    frame.remove();
    return target ? 'ok' : 'broken';
  }
  const verdicts = [];
  for (const url of urls) verdicts.push(await getVerdict(url));
  return verdicts;
}

/** Where each link of the page leads. A stylesheet tells what it loaded, which a later `<base>` does not change. */
export function resolvedUrls() {
  return Array.from(document.querySelectorAll('a[href], link'), (element) => (element.sheet ?? element).href);
}
