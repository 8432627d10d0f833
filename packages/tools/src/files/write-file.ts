import { defineTool, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { encodeLike } from './encoding.js';
import type { Change, FileWriter } from './file-writer.js';
import { unmaskContent } from './masked-text.js';
import { pathInput } from './workspace.js';

const input = z.object({ path: pathInput, content: z.string(), overwrite: z.boolean().optional() });

export function writeFileTool(writer: FileWriter): Tool {
  return defineTool({
    name: 'write_file',
    description: 'Create a file, and any missing folders. To replace a file that you have read, set overwrite.',
    input,
    preview: (call, scope) => writer.preview(call.path, changeFor(call), scope),
    execute: (call, context) => writer.apply(call.path, changeFor(call), context),
  });
}

function changeFor({ path, content, overwrite }: z.infer<typeof input>): Change {
  const refuse = (reason: string): never => {
    throw new TernoError('invalid_input', `${reason} Nothing was written.`);
  };
  return (file) => {
    const { name, bytes: before, stale, unseen, unreadFrom } = file;
    if (path.endsWith('/')) refuse(`${path} names a folder. Give a file's path; its folders are created.`);
    if (before && !overwrite) refuse(`${name} already exists. Edit it, or set overwrite to true to replace it.`);
    if (stale)
      refuse(
        `${name} has changed on disk since you read it, or since this call was shown for approval. Read it again first.`,
      );
    if (unseen) refuse(`You have not read ${name}, so replacing it could lose what it holds. Read it first.`);
    if (unreadFrom)
      refuse(
        `You have read only a part of ${name}, so replacing it could lose the rest. Edit it, or first read it from offset=${unreadFrom} to its end.`,
      );
    const { bytes, kept } = encodeLike(before, unmaskContent(content, file), name);
    const size = `${bytes.length} bytes${kept.length > 0 ? `, keeping ${kept.join(' and ')}` : ''}`;
    return { bytes, whole: true, summary: `${before ? 'Replaced' : 'Created'} ${name} (${size}).` };
  };
}
