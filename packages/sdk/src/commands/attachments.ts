import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { wordsIn } from '@terno/internal/messages/wording';
import { splitTableOptions } from '@terno/internal/table/options';
import { TernoError } from '@terno/protocol';
import type { Command, Invocation } from '../session/command.js';
import { isFile } from '../session/mentions.js';

export const ATTACHMENT_COMMANDS: readonly Command[] = [
  { name: 'attach', argumentHint: 'file...', description: 'queue files for the next message', run: attach },
  {
    name: 'attachments',
    argumentHint: '[clear]',
    description: 'list the queued files',
    run({ args, session }) {
      if (args === 'clear') session.attachments = [];
      else if (args !== '') throw new TernoError('invalid_input', 'Use /attachments, or /attachments clear.');
      return session.attachments.join('\n') || 'No files are queued. Use /attach FILE.';
    },
  },
];

function attach({ args, session }: Invocation): string {
  if (args === '') throw new TernoError('invalid_input', 'Name a file, as in: /attach report.pdf');
  const locate = (name: string): string =>
    resolve(session.agent.config.workdir, name.replace(/^~(?=[\\/])/, homedir()));
  const isAttachable = (path: string): boolean => isFile(splitTableOptions(path).path);
  const names = isAttachable(locate(args)) ? [args] : wordsIn(args);
  const paths = names.map((name) => {
    const path = [name, name.replace(/^@/, '')].map(locate).find(isAttachable);
    if (!path)
      throw new TernoError('invalid_input', `${name} is not a file. Check the name, and quote it if it has spaces.`);
    return path;
  });
  session.attachments = [...new Set([...session.attachments, ...paths])];
  return `Queued for the next message: ${names.join(', ')}`;
}
