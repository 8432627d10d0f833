import { updatePrices } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson } from '../output/print.js';

export async function refreshPrices(context: CommandContext, url: string | undefined): Promise<number> {
  const saved = await updatePrices(await context.config(), { url, signal: context.signal });
  if (context.flags.json) printJson(saved);
  else print(`Saved the prices of ${saved.models.toLocaleString('en-US')} models in ${saved.path}.`);
  return EXIT.done;
}
