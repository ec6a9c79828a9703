// A step of a build script: node check-links.js _site
import { check } from 'hreflens';

const { problems, summary } = await check({ paths: process.argv.slice(2), signal: AbortSignal.timeout(60_000) });
for (const { file, line, message, fixes } of problems) {
  console.error(`${file}:${line}: ${message}${fixes ? ` (${fixes[0].title})` : ''}`);
}
console.log(`${summary.links} links, ${summary.broken} broken`);
process.exitCode = problems.length > 0 ? 1 : 0;
