import type { Invocation } from '../arguments.ts';
import type { CommandName } from '../command-table.ts';
import type { Terminal } from '../terminal.ts';
import { runCheck } from './check.ts';
import { runConvert } from './convert.ts';
import { runLinks } from './links.ts';
import { runMigrate } from './migrate.ts';
import { runMove } from './mv.ts';
import { runOrphans } from './orphans.ts';
import { runRoutes } from './routes.ts';
import { runSites } from './sites.ts';

/** Returns whether it found problems, which makes the exit status 1. */
export type CommandRunner = (terminal: Terminal, invocation: Invocation) => boolean | Promise<boolean>;

export const RUNNERS: Partial<Record<CommandName, CommandRunner>> = {
  check: runCheck,
  links: runLinks,
  routes: runRoutes,
  sites: runSites,
  orphans: runOrphans,
  convert: runConvert,
  mv: runMove,
  migrate: runMigrate,
};
