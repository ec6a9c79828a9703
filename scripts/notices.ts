// The licence of every package that has code in a bundle.
import fs from 'node:fs';
import path from 'node:path';
import type { Metafile } from 'esbuild';

const PACKAGE_DIRECTORY = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice|thirdpartynotices)/i;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

function listBundledPackages(metafiles: Metafile[]): Set<string> {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs).flatMap((to) => Object.entries(to.inputs)));
  const files = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file);
  return new Set(files.flatMap((file) => PACKAGE_DIRECTORY.exec(file)?.[0] ?? []));
}

function formatNotice(directory: string): string {
  const read = (file: string) => fs.readFileSync(path.join(directory, file), 'utf8').replaceAll('\r\n', '\n').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const files = fs.readdirSync(directory).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0 && !(license && author)) {
    throw new Error(`${name} is bundled, but states no licence and author.`);
  }
  const attribution = `Copyright ${author?.name ?? author}. The package includes no licence file: see https://spdx.org/licenses/${license}.html`;
  return [`${name} ${version} (${license})`, ...(files.length > 0 ? files.toSorted().map(read) : [attribution])].join(
    '\n\n',
  );
}

export function formatThirdPartyNotices(metafiles: Metafile[]): string {
  const notices = new Set([...listBundledPackages(metafiles)].map(formatNotice));
  return `${['hreflens includes code from these packages.', ...[...notices].toSorted()].join(RULE)}\n`;
}
