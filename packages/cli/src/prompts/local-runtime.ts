import { TernoError } from '@terno/protocol';
import { createModel, localFolders } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { linesIn, panel } from '../output/rows.js';
import { confirm } from './dialog.js';

const OTHER_WAYS = 'Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or pass --base-url and --model.';

/** Offers to install the embedded model's runtime, when that model is the one in use and a person can be asked. */
export async function offerLocalRuntime(context: CommandContext): Promise<void> {
  const { dialog, signal } = context;
  const config = await context.config();
  if (!dialog || config.settings.provider !== 'local') return;
  // Throws if the real trouble is a key in a file that is not trusted.
  await createModel(config);
  const { hasRuntime, installRuntime } = await import('@terno/llm-local');
  const { runtimeDir } = localFolders(config);
  if (hasRuntime('model', { runtimeDir })) return;

  const text = `Terno can run a small open model on this computer, with no key. That needs node-llama-cpp (up to 730 MB), which npm would install in ${runtimeDir}. The model (the default is 2.5 GB) is downloaded on first use.`;
  const wanted = await confirm(
    dialog,
    {
      body: ({ colors }) => panel('no model is set up', linesIn(text), colors.cyan),
      choices: ['Install it', 'No, I will set a key'],
      label: 'install',
    },
    signal,
  );
  if (!wanted) throw new TernoError('configuration', `There is no model to talk to. ${OTHER_WAYS}`);
  context.notice('Installing node-llama-cpp. This can take a few minutes.');
  await installRuntime('model', { runtimeDir, signal });
}
