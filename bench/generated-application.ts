// Generates a Next application whose files have the size and the mix of code, imports and JSX of real components.
import path from 'node:path';
import { writeFile } from './files.ts';

const FILES_PER_DIRECTORY = 20;
const BLOCKS_PER_FILE = 4;

const getDirectoryName = (index: number) => `feature${Math.floor(index / FILES_PER_DIRECTORY)}`;
const repeatBlock = (createBlock: (index: number) => string) =>
  Array.from({ length: BLOCKS_PER_FILE }, (_, index) => createBlock(index)).join('\n');

const createModule = (index: number) => `import { useEffect, useState } from 'react';
${repeatBlock(
  (block) => `
export interface Row${block}<Value = string> {
  id: number;
  label: string;
  values: Map<string, Value[]>;
}

/** Loads the rows that match \`query\`, and keeps them sorted. */
export function useRows${block}(query: string, limit = ${index}): Row${block}[] {
  const [rows, setRows] = useState<Row${block}[]>([]);
  useEffect(() => {
    const controller = new AbortController();
    void fetch(\`/api/rows?q=\${encodeURIComponent(query)}&limit=\${limit}\`, { signal: controller.signal })
      .then((response) => response.json() as Promise<Row${block}[]>)
      .then((loaded) => setRows(loaded.filter((row) => /^\\w+$/.test(row.label)).sort((a, b) => a.id - b.id)));
    return () => controller.abort();
  }, [query, limit]);
  return rows;
}`,
)}
`;

const createComponent = (index: number) => `import Link from 'next/link';
import { useState } from 'react';
import { useRows0 } from '@/components/${getDirectoryName(index)}/rows${index - 1}';
import icon from './icon.png';
import styles from './styles.module.css';
${repeatBlock(
  (block) => `
export function Panel${block}({ title, isOpen }: { title: string; isOpen?: boolean }) {
  const [query, setQuery] = useState('');
  const rows = useRows0(query);
  if (!isOpen && rows.length < ${block}) return null;
  return (
    <section className={styles.panel} aria-label={title}>
      <img src={icon.src} alt="" width={24} height={24} />
      <img src="/images/${getDirectoryName(index)}.png" alt="An illustration" className="h-8 w-8 rounded-full" />
      <input type="search" value={query} onChange={(event) => setQuery(event.target.value)} />
      <ul className="mt-4 flex flex-col gap-2 text-sm">
        {rows.map((row) => (
          <li key={row.id} className={row.id % 2 === 0 ? 'bg-white' : 'bg-gray-50'}>
            {row.label} isn't archived
          </li>
        ))}
      </ul>
      <Link href="/${getDirectoryName(index)}">Show all</Link>
    </section>
  );
}`,
)}
`;

/** Writes an application of about `scriptCount` scripts to `root`. One of its links is broken. */
export function generateApplication(root: string, scriptCount: number): void {
  const write = (file: string, content: string) => writeFile(path.join(root, file), content);
  write('package.json', JSON.stringify({ dependencies: { next: '16', react: '19' } }));
  const compilerOptions = { jsx: 'preserve', module: 'esnext', moduleResolution: 'bundler', paths: { '@/*': ['./*'] } };
  write('tsconfig.json', JSON.stringify({ compilerOptions: { ...compilerOptions, target: 'es2022' } }));
  write('app/page.tsx', 'export default () => <a href="/missing">Home</a>;\n');
  for (let index = 0; index < scriptCount; index++) {
    const name = getDirectoryName(index);
    if (index % FILES_PER_DIRECTORY === 0) {
      write(`app/${name}/page.tsx`, `export { Panel0 as default } from '@/components/${name}/Panel${index + 1}';\n`);
      for (const asset of [`public/images/${name}.png`, `components/${name}/icon.png`]) write(asset, '');
      write(`components/${name}/styles.module.css`, '.panel { display: grid; }\n');
    }
    if (index % 2 === 0) write(`components/${name}/rows${index}.ts`, createModule(index));
    else write(`components/${name}/Panel${index}.tsx`, createComponent(index));
  }
}
