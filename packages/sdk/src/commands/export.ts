import { absolutePath } from '@terno/internal/files/real-path';
import { counted } from '@terno/internal/messages/wording';
import { TernoError } from '@terno/protocol';
import type { Command } from '../session/command.js';

export const EXPORT_COMMAND: Command = {
  name: 'export',
  argumentHint: 'file',
  description: "save the last query's rows as .csv or .xlsx",
  async run({ args, session: { agent, conversation }, signal }) {
    const kb = agent.features.knowledge?.forUser(conversation.user);
    const last = conversation.messages
      .flatMap((message) => (message.role === 'tool' ? message.content : []))
      .map(({ display }) => display)
      .findLast((display) => display?.type === 'table');
    if (!kb || !last)
      throw new TernoError('invalid_input', 'No query has been run in this conversation. Ask a question first.');
    if (args === '') throw new TernoError('invalid_input', 'Name a file, as in: /export sales.xlsx');
    const target = absolutePath(agent.config.workdir, args.replace(/^(["'])(.*)\1$/, '$2'));
    const { path, rowCount, masked } = await kb.export(last.sql, target, { params: last.params, signal });
    const secrets = masked.length > 0 ? ` (secrets are left out: ${masked.join(', ')})` : '';
    return `Saved ${counted(rowCount, 'row')} as ${path}${secrets}`;
  },
};
