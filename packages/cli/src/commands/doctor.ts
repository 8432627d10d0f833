import { printable } from '@terno/internal/text';
import { diagnose } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, stdoutColors } from '../output/print.js';

const { green, dim, yellow, red } = stdoutColors;
const PAINT = { ok: green, off: dim, warning: yellow, error: red };

export async function doctor(context: CommandContext): Promise<number> {
  const findings = await diagnose(await context.config(), { signal: context.signal });
  if (context.flags.json) printJson({ findings });
  else {
    for (const { subject, status, message, fix } of findings) {
      print(`${PAINT[status](status.padEnd(8))}${subject.padEnd(10)}${printable(message)}`);
      if (fix) print(`${' '.repeat(18)}${dim(printable(fix))}`);
    }
  }
  return findings.some(({ status }) => status === 'error') ? EXIT.failed : EXIT.done;
}
