import { installPython } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson } from '../output/print.js';

export async function install(context: CommandContext, packages: string[]): Promise<number> {
  const done = await installPython(await context.config(), {
    packages,
    signal: context.signal,
    onNotice: context.notice,
  });
  if (context.flags.json) printJson(done);
  else print(`Installed ${done.packages.join(', ')} in ${done.place}. run_python uses it from the next start.`);
  return EXIT.done;
}
