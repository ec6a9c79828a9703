// The `hreflens` command. It parses the arguments, loads the bundle that has the command, and sets the exit status.
import { getErrorMessage } from '../service/display.ts';
import { VERSION } from '../version.ts';
import { hasFlag, parseArguments, parseCommandName, type Invocation } from './arguments.ts';
import { EXTERNAL_FLAGS } from './external-flags.ts';
import type { CommandRunner } from './commands/registry.ts';
import { getCommandHelp, getGeneralHelp } from './help.ts';
import { Terminal } from './terminal.ts';

declare const require: (path: string) => unknown;

const [EXIT_CLEAN, EXIT_PROBLEMS, EXIT_FAILURE] = [0, 1, 2];
const HELP_FLAGS = ['--help', '-h'];

/** A check that only reports has a bundle of its own, without the code that edits, watches or makes requests. */
function loadCommand(invocation: Invocation): CommandRunner {
  const onlyReports = !['fix', 'dry-run', 'update-baseline', 'watch', ...Object.keys(EXTERNAL_FLAGS)].some((name) =>
    hasFlag(invocation, name),
  );
  if (invocation.command === 'check' && onlyReports) {
    return (require('./check.js') as typeof import('./commands/check-report.ts')).reportProblems;
  }
  return (require('./commands.js') as typeof import('./commands/registry.ts')).RUNNERS[invocation.command]!;
}

/** Resolves to whether the command found problems. */
async function runCommand(terminal: Terminal, [name, ...args]: string[]): Promise<boolean> {
  if (name === undefined || name === 'help' || HELP_FLAGS.includes(name)) {
    terminal.writeLine(args[0] === undefined ? getGeneralHelp() : getCommandHelp(parseCommandName(args[0])));
    terminal.hasFailed = name === undefined;
  } else if (name === '--version') terminal.writeLine(VERSION);
  else if (args.some((arg) => HELP_FLAGS.includes(arg))) terminal.writeLine(getCommandHelp(parseCommandName(name)));
  else {
    const invocation = parseArguments(parseCommandName(name), args);
    return loadCommand(invocation)(terminal, invocation);
  }
  return false;
}

async function main(args: string[]): Promise<void> {
  const terminal = new Terminal();
  // A process that ends early must not report success.
  process.exitCode = EXIT_FAILURE;
  try {
    const hasProblems = await runCommand(terminal, args);
    terminal.out.flush();
    if (!terminal.hasFailed) process.exitCode = hasProblems ? EXIT_PROBLEMS : EXIT_CLEAN;
  } catch (error) {
    terminal.fail(getErrorMessage(error));
  }
}

void main(process.argv.slice(2));
