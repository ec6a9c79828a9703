import type { CheckFormatName } from '../command-table.ts';
import { githubFormat } from './github.ts';
import { gitlabFormat } from './gitlab.ts';
import { jsonFormat } from './json.ts';
import { junitFormat } from './junit.ts';
import { markdownFormat } from './markdown.ts';
import type { OutputFormat } from './reporter.ts';
import { sarifFormat } from './sarif.ts';
import { textFormat } from './text.ts';

export const OUTPUT_FORMATS: Record<CheckFormatName, OutputFormat> = {
  text: textFormat,
  json: jsonFormat,
  sarif: sarifFormat,
  github: githubFormat,
  gitlab: gitlabFormat,
  junit: junitFormat,
  markdown: markdownFormat,
};
