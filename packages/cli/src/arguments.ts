import type { Command, Option } from 'commander';

const RESUME = ['--resume', '-r'];
const TAKE_TEXT = ['ask', 'chat'];

function optionNamed(program: Command, word: string | undefined): Option | undefined {
  return program.options.find(({ long, short }) => word !== undefined && (word === long || word === short));
}

/** Where the first argument stands that is neither an option nor an option's value; -1 if none does. */
export function commandPosition(program: Command, argv: readonly string[]): number {
  const isCommand = (word?: string): boolean => program.commands.some((command) => command.name() === word);
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at] ?? '';
    if (!word.startsWith('-')) return at;
    const option = optionNamed(program, word);
    const next = argv[at + 1];
    if (option?.required || (option?.optional && !isCommand(next) && !next?.startsWith('-'))) at++;
  }
  return -1;
}

/** A task may start with a dash, as a list or front matter does. No option's name has a space, so one is put before it. */
export function withTextKept(program: Command, argv: readonly string[], position: number): readonly string[] {
  if (!TAKE_TEXT.includes(argv[position] ?? '')) return argv;
  return argv.map((word, at) =>
    at > position && /^-[^=\s]*\s/.test(word) && !optionNamed(program, argv[at - 1])?.required ? ` ${word}` : word,
  );
}

/** Makes `chat` the default on a terminal, and keeps a bare `--resume` from taking the command for its id. */
export function withCommand(argv: readonly string[], position: number): readonly string[] {
  if (RESUME.includes(argv[position - 1] ?? '')) return argv.with(position - 1, '--resume=');
  const wantsHelp = argv.includes('--help') || argv.includes('-h');
  return position < 0 && !wantsHelp && process.stdin.isTTY && process.stdout.isTTY ? ['chat', ...argv] : argv;
}
