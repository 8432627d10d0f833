import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { CommanderError } from 'commander';
import { commandPosition, withCommand, withTextKept } from './arguments.js';
import { createContext } from './context.js';
import { EXIT, exitCodeOfError } from './exit-code.js';
import type { Flags } from './flags.js';
import { printAside, printError } from './output/print.js';
import { createProgram } from './program.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs the `terno` command with these arguments, and gives its exit code. */
export async function main(argv: readonly string[]): Promise<number> {
  const controller = new AbortController();
  let code: number = EXIT.done;
  const program = createProgram(async (handler) => {
    code = await handler(createContext(program.opts<Flags>(), controller.signal));
  });
  const position = commandPosition(program, argv);
  if (argv[position] === 'terx') {
    // A desktop client has neither the project's folder nor the shell's PATH, so both programs are named in full.
    const serverCommand = [process.execPath, ...process.argv.slice(1, 2), 'terx', 'serve'];
    return (await import('@terno/terx/cli')).runTerx(argv.toSpliced(position, 1), { serverCommand });
  }

  // The first signal stops the work and cleans up; a second doesn't wait.
  const interrupt = (): void => (controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort());
  for (const signal of SIGNALS) process.on(signal, interrupt);
  let lostOutput: Error | undefined;
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => controller.abort());
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has gone, as with `| head`, is no failure of ours. A full disk is one.
    if (error.code !== 'EPIPE' && !process.stdout.isTTY) lostOutput ??= error;
  });

  try {
    await program.parseAsync(withCommand(withTextKept(program, argv, position), position), { from: 'user' });
    // A failed write is reported a moment later.
    await nextTurn();
    if (!lostOutput) return code;
    printError(`Can't write the output: ${lostOutput.message}`);
    return EXIT.failed;
  } catch (error) {
    if (error instanceof CommanderError) {
      if (error.code === 'commander.unknownCommand' && argv[position]?.includes(' '))
        printAside('If that is a task, put ask or chat before it.');
      return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    }
    if (controller.signal.aborted) return EXIT.interrupted;
    printError(
      error instanceof Error && !(error instanceof TernoError) ? (error.stack ?? error.message) : messageOf(error),
    );
    return exitCodeOfError(error);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
