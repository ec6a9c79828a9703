// The scanner's records as plain objects.
import '../../server/src/frameworks/registry.ts';
import { countIds, getIdName, isAnchorName } from '../../server/src/languages/ids.ts';
import { getLanguageByName } from '../../server/src/languages/registry.ts';
import * as records from '../../server/src/languages/records.ts';
import { ROLE_LIST } from '../../server/src/languages/roles.ts';
import { ScanBuilder } from '../../server/src/languages/scan.ts';
import { scanSource } from '../../server/src/languages/scanner.ts';
import { StringTable } from '../../server/src/text/string-table.ts';

/** Scans UTF-8 `source` as a file called `name`. */
export function scan(source, name = 'page.html') {
  const bytes = Buffer.from(source);
  const strings = new StringTable();
  const result = scanSource(bytes, getLanguageByName(name), new ScanBuilder(strings));
  const links = [];
  for (let at = 0; at < result.links.length; at += records.LINK_SIZE) {
    const readField = (offset) => result.links[at + offset];
    const fragment = readField(records.LINK_FRAGMENT);
    const bits = readField(records.LINK_BITS);
    links.push({
      text: strings.getText(readField(records.LINK_PATH)) + (fragment < 0 ? '' : `#${strings.getText(fragment)}`),
      start: readField(records.LINK_START),
      end: readField(records.LINK_END),
      role: ROLE_LIST[bits & records.ROLE_MASK].name,
      writing: bits & records.WRITING_MASK,
      layers: readField(records.LINK_LAYERS),
    });
  }
  const ids = Array.from({ length: countIds(result) }, (_, index) => ({
    name: strings.getText(getIdName(result, index)),
    isAnchorName: isAnchorName(result, index),
  }));
  return { bytes, links, ids, traits: result.traits, failure: result.extras?.failure };
}
