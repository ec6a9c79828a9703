// Makes a file of redirect rules a source, whose links are the rules' literal destinations.
import { defineLanguage, type Language } from '../languages/language.ts';
import { NOT_A_SOURCE } from '../languages/records.ts';
import { Region } from '../languages/region.ts';
import { ROLES } from '../languages/roles.ts';
import { LAYER } from '../text/escapes.ts';
import type { Span } from '../text/span.ts';
import { getValueSpan, listStringValues } from './source-spans.ts';

/** A root-relative or absolute URL with no placeholder and no escape. */
const LITERAL_DESTINATION = /^(?:https?:\/\/[\w.-]+(?::\d+)?(?=\/|$)|(?=\/))(?:[^:$*\\]|:(?!\w))*$/;
/** In a line of the form `from [query=value…] to …`. */
const LINE_DESTINATION = /^[ \t]*[^#\0- ][^\0- ]*(?:[ \t]+[\w-]+=[^\0- ]*)*[ \t]+([^\0- ]+)/dgm;

/** `listDestinations` receives the file with one character for each byte. */
function createLanguage(fileName: string, listDestinations: (binary: string) => Span[]): Language {
  return defineLanguage({
    id: fileName,
    extensions: [],
    fileNames: [fileName],
    isSourceByContent: true,
    extractLinks(source, sink) {
      const region = new Region(source, 'plain');
      const binary = region.getBinary();
      const spans = listDestinations(binary).filter(({ start, end }) =>
        LITERAL_DESTINATION.test(binary.slice(start, end)),
      );
      for (const { start, end } of spans) sink.addLink(region, ROLES.ruleDestination, start, end, LAYER.verbatim);
      if (spans.length === 0) sink.traits |= NOT_A_SOURCE;
    },
  });
}

/** For a file with one rule on each line. */
export const createRuleLinesLanguage = (fileName: string): Language =>
  createLanguage(fileName, (binary) =>
    Array.from(binary.matchAll(LINE_DESTINATION), ({ indices }) => ({ start: indices![1]![0], end: indices![1]![1] })),
  );

/** For a JSON or TOML file in which the values of `destinationKeys` are destinations. */
export const createRuleDataLanguage = (fileName: string, destinationKeys: string[]): Language =>
  createLanguage(fileName, (binary) =>
    listStringValues(binary)
      .filter(([, quotedKey, bareKey]) => destinationKeys.includes(quotedKey ?? bareKey ?? ''))
      .flatMap((match) => getValueSpan(match) ?? []),
  );
