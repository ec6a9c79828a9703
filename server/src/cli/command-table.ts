// The commands and their flags. The parser and the help text are derived from this table.
import { LEVELS } from '../../../shared/problems.ts';
import { HOST_NAMES } from '../../../shared/settings.ts';
import { FORM_NAMES } from '../../../shared/wording.ts';
import { EXTERNAL_FLAGS } from './external-flags.ts';

export interface Flag {
  /** The allowed values, or a placeholder if any value is allowed. A switch has neither. */
  value?: readonly string[] | string;
  description: string;
}

export interface Command {
  operands: string;
  description: string;
  flags: Record<string, Flag>;
  examples: string[];
}

export const CHECK_FORMAT_NAMES = ['text', 'json', 'sarif', 'github', 'gitlab', 'junit', 'markdown'] as const;
export type CheckFormatName = (typeof CHECK_FORMAT_NAMES)[number];

const SITE_FLAGS = {
  root: { value: 'DIR', description: 'the directory that is served; overrides hreflens.json' },
  url: { value: 'URL', description: 'where that directory is published, subpath included' },
  host: { value: HOST_NAMES, description: 'the hosting provider' },
};
const FORMAT = { value: ['text', 'json'], description: 'the output format; the default is text' };
const DRY_RUN = { description: 'print a diff and change nothing' };

export const COMMANDS = {
  check: {
    operands: '[PATH…]',
    description: 'Report broken links and other problems',
    flags: {
      format: { ...FORMAT, value: CHECK_FORMAT_NAMES },
      level: { value: LEVELS, description: 'the lowest level to report; the default is warning' },
      'fail-on': { value: LEVELS, description: 'the lowest level that fails; the default is warning' },
      fix: { description: 'first apply the fixes that need no guess' },
      'dry-run': { description: 'with --fix: print a diff and change nothing' },
      exclude: { value: 'GLOB', description: 'do not check these files; may be repeated' },
      staged: { description: "treat a file that is not in git's index as missing" },
      watch: { description: 'keep running, and print the problems that appear or are resolved' },
      'update-baseline': { description: "record today's problems in hreflens-baseline.json" },
      'no-baseline': { description: 'also report the problems that the baseline records' },
      ...EXTERNAL_FLAGS,
      ...SITE_FLAGS,
    },
    examples: ['check', 'check _site --url https://example.com/docs/', 'check --format sarif > hreflens.sarif'],
  },
  links: {
    operands: '[PATH…]',
    description: 'List every link, where it leads, and its verdict',
    flags: {
      format: FORMAT,
      target: { value: 'PATH', description: 'list only the links to this file, or into this directory' },
      ...SITE_FLAGS,
    },
    examples: ['links index.html', 'links --target images/logo.png'],
  },
  sites: {
    operands: '[PATH]',
    description: 'Show the sites that were inferred, and from what',
    flags: SITE_FLAGS,
    examples: ['sites'],
  },
  routes: {
    operands: '[PATH]',
    description: 'List the pages that a generator or a router is predicted to serve',
    flags: { format: FORMAT, ...SITE_FLAGS },
    examples: ['routes', 'routes docs --format json'],
  },
  orphans: {
    operands: '[PATH…]',
    description: 'List pages and assets that nothing refers to',
    flags: { format: FORMAT, ...SITE_FLAGS },
    examples: ['orphans images'],
  },
  convert: {
    operands: '--to FORM [PATH…]',
    description: 'Rewrite links in another form',
    flags: { to: { value: Object.values(FORM_NAMES), description: 'the form' }, 'dry-run': DRY_RUN, ...SITE_FLAGS },
    examples: ['convert --to relative docs --dry-run'],
  },
  mv: {
    operands: 'FROM… TO',
    description: 'Move files and directories, and update their links',
    flags: {
      redirect: { description: "keep each page's old URL alive" },
      after: { description: 'only update the links, for a move that was already made' },
      'dry-run': DRY_RUN,
      format: FORMAT,
      ...SITE_FLAGS,
    },
    examples: ['mv about.html company/index.html', 'mv --after img images'],
  },
  migrate: {
    operands: '--from URL --to URL [PATH]',
    description: 'Move a site to another scheme, host or subpath',
    flags: {
      from: { value: 'URL', description: 'the old URL of the site, subpath included' },
      to: { value: 'URL', description: 'the new URL' },
      'dry-run': DRY_RUN,
      format: FORMAT,
      ...SITE_FLAGS,
    },
    examples: ['migrate --from http://example.com/ --to https://example.github.io/site/'],
  },
  lsp: {
    operands: '[--stdio]',
    description: 'Run the language server',
    flags: { stdio: { description: 'use standard input and output; this is the default' } },
    examples: ['lsp'],
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

export const isCommandName = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);
