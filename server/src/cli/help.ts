import { COMMANDS, type Command, type CommandName, type Flag } from './command-table.ts';

const DESCRIPTION_COLUMN = 30;
const EXIT_STATUSES = 'Exit status: 0 clean, 1 problems were found, 2 the command could not be completed.';

const formatRow = (usage: string, description: string) =>
  `  ${usage}`.padEnd(DESCRIPTION_COLUMN - 2) + `  ${description}`;

function formatFlag(name: string, { value, description }: Flag): string[] {
  if (typeof value !== 'object') return [formatRow(`--${name} ${value ?? ''}`, description)];
  return [formatRow(`--${name} VALUE`, description), formatRow('', value.join(' | '))];
}

export function getCommandHelp(name: CommandName): string {
  const { operands, description, flags, examples }: Command = COMMANDS[name];
  return [
    `Usage: hreflens ${name} ${operands} [FLAG…]`,
    '',
    `${description}.${operands.includes('PATH') ? ' The default PATH is the current directory.' : ''}`,
    '',
    'Flags:',
    ...Object.entries(flags).flatMap(([flagName, flag]) => formatFlag(flagName, flag)),
    '',
    'Examples:',
    ...examples.map((example) => `  hreflens ${example}`),
    '',
    EXIT_STATUSES,
  ].join('\n');
}

export function getGeneralHelp(): string {
  return [
    'Usage: hreflens COMMAND [FLAG…]',
    '',
    ...Object.entries(COMMANDS).map(([name, { operands, description }]) =>
      formatRow(`${name} ${operands}`, description),
    ),
    '',
    'hreflens COMMAND --help lists the flags of a command; hreflens --version prints the version.',
    EXIT_STATUSES,
  ].join('\n');
}
