// A partial may show markup unescaped, for a highlighter in its build to escape. What it shows links nowhere.
import { LINK_BITS, LINK_SIZE, LINK_START, TEMPLATED, WRITING_MASK } from '../records.ts';
import type { ScanBuilder } from '../scan.ts';

const OPENER = Buffer.from('<code class="language-html');
const CLOSER = Buffer.from('</code>');

export function markCodeSamples(bytes: Buffer, { links, linksEnd }: ScanBuilder): void {
  let at = 0;
  let start = linksEnd > 0 ? bytes.indexOf(OPENER) : -1;
  while (start >= 0) {
    const end = bytes.indexOf(CLOSER, start);
    if (end < 0) return;
    for (; at < linksEnd && links[at + LINK_START]! < end; at += LINK_SIZE) {
      if (links[at + LINK_START]! > start) links[at + LINK_BITS] = (links[at + LINK_BITS]! & ~WRITING_MASK) | TEMPLATED;
    }
    start = bytes.indexOf(OPENER, end);
  }
}
