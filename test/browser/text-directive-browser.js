// Asks Chromium and hreflens the same question, and puts both answers in one form.
import { once } from 'node:events';
import http from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { parse } from 'parse5';
import { renderText } from '../../server/src/languages/html/rendered/text.ts';
import { findText, parseTextDirectives } from '../../server/src/url/text-fragments/index.ts';
import { launchChromium } from '../support/chromium.js';

// Chromium reads at most 16 directives of a URL, and waits half a second before it abandons the search for one.
const DIRECTIVES_PER_VISIT = 16;
const TABS = 8;
const TIMEOUT_MS = 15_000;

export async function startComparing() {
  const pages = [];
  const server = http.createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(pages[request.url.slice(1)]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  // The feature lets a script read the range that each directive matched.
  const { browser, context } = await launchChromium({ args: ['--enable-blink-features=TextFragmentAPI'] });
  const tabs = await Promise.all(Array.from({ length: TABS }, () => context.newPage()));

  async function visit(tab, html, directives) {
    const directive = directives.join('&');
    const url = `http://127.0.0.1:${server.address().port}/${pages.push(html) - 1}#:~:${directive}`;
    const answer = tab.goto(url).then(() => tab.evaluate(readMatches));
    const matches = await Promise.race([answer, setTimeout(TIMEOUT_MS, undefined, { ref: false })]);
    if (!matches) throw new Error(`Chromium gave no answer to ${directive} on ${JSON.stringify(html)}`);
    return compareWithChromium(new Map(matches), html, directive);
  }

  return {
    /** Takes `{ html, directives }` items, and returns the directives on which the two disagree. */
    async differences(cases) {
      const visits = cases.values().flatMap(function* ({ html, directives }) {
        for (let at = 0; at < directives.length; at += DIRECTIVES_PER_VISIT) {
          yield [html, directives.slice(at, at + DIRECTIVES_PER_VISIT)];
        }
      });
      const differences = [];
      const runWorker = async (tab) => {
        for (const [html, directives] of visits) differences.push(...(await visit(tab, html, directives)));
      };
      await Promise.all(tabs.map(runWorker));
      return differences;
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

function compareWithChromium(matches, html, directive) {
  const page = renderText(html);
  const answers = new Map(
    parseTextDirectives(directive)
      .filter(({ terms }) => terms)
      .map(({ terms }) => [
        JSON.stringify([terms.prefix, terms.start, terms.end, terms.suffix].map((term) => term ?? '')),
        describeMatch(html, findText(page, terms)),
      ]),
  );
  return [...new Set([...matches.keys(), ...answers.keys()])]
    .map((terms) => ({ html, terms, chromium: matches.get(terms), hreflens: answers.get(terms) }))
    .filter(({ chromium, hreflens }) =>
      chromium === 'in a shadow tree' ? !hreflens || hreflens === 'no match' : chromium !== hreflens,
    );
}

/** Runs in the page. A match is told as offsets into the text of all the document's nodes. */
function readMatches() {
  const getOffset = (node, offset) => {
    const before = new Range();
    before.setEnd(node, offset);
    return before.toString().length;
  };
  const describe = ({ startContainer, startOffset, endContainer, endOffset }) =>
    document.contains(startContainer) && document.contains(endContainer)
      ? `${getOffset(startContainer, startOffset)} to ${getOffset(endContainer, endOffset)}`
      : 'in a shadow tree';
  return Promise.all(
    document.fragmentDirective.items.map(async (item) => [
      JSON.stringify([item.prefix, item.textStart, item.textEnd, item.suffix].map((term) => term ?? '')),
      await item.getMatchingRange().then(describe, () => 'no match'),
    ]),
  );
}

function describeMatch(html, match) {
  if (!match) return 'no match';
  // The letter keeps white space before it from being dropped, or from passing for the end of the file.
  const getOffset = (offset) => getText(parse(`${html.slice(0, offset)}x`)).length - 1;
  return `${getOffset(match.start)} to ${getOffset(match.end)}`;
}

function getText(node) {
  return node.value ?? node.childNodes?.map(getText).join('') ?? '';
}
