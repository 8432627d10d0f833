import {
  createEmbedder,
  type MemoryRequest,
  manageMemory,
  openProjectConversations,
  openProjectMemory,
} from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { printJson } from '../output/print.js';
import { printShown } from '../output/shown.js';

export async function memoryCommand(context: CommandContext, request: MemoryRequest): Promise<number> {
  const config = await context.config();
  const onNotice = (message: string): void => context.notice(message, 'warning');
  const embedder = request.action === 'search' ? await createEmbedder(config) : undefined;
  const store = await openProjectMemory(config, { embedder, onNotice });
  try {
    const conversations = await openProjectConversations(config);
    const { data, show } = await manageMemory(store, request, { signal: context.signal, conversations });
    if (context.flags.json) printJson(data);
    else printShown(show);
    return EXIT.done;
  } finally {
    await store.close();
    await embedder?.close?.();
  }
}
