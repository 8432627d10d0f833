import type { Command } from 'commander';

const RESUME = ['--resume', '-r'];

/** Where the first argument stands that is neither an option nor an option's value; -1 if none does. */
export function commandPosition(program: Command, argv: readonly string[]): number {
  const isCommand = (word?: string): boolean => program.commands.some((command) => command.name() === word);
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at] ?? '';
    if (!word.startsWith('-')) return at;
    const option = program.options.find(({ long, short }) => word === long || word === short);
    const next = argv[at + 1];
    if (option?.required || (option?.optional && !isCommand(next) && !next?.startsWith('-'))) at++;
  }
  return -1;
}

/** Makes `chat` the default on a terminal, and keeps a bare `--resume` from taking the command for its id. */
export function withCommand(argv: readonly string[], position: number): readonly string[] {
  if (RESUME.includes(argv[position - 1] ?? '')) return argv.with(position - 1, '--resume=');
  const wantsHelp = argv.includes('--help') || argv.includes('-h');
  return position < 0 && !wantsHelp && process.stdin.isTTY && process.stdout.isTTY ? ['chat', ...argv] : argv;
}
