import { setUpModel } from '@terno/sdk';
import type { CommandContext } from '../context.js';

/** Helps to choose a model when there is none. With nobody to ask, it throws rather than start a download. */
export async function ensureModel(context: CommandContext): Promise<void> {
  const { prompter, signal, notice } = context;
  if (await setUpModel(await context.config(), { prompter, signal, onNotice: notice })) context.forgetConfig();
}
