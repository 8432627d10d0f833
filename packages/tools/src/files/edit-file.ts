import { defineTool, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import type { Change, FileWriter } from './file-writer.js';
import { realNameAdvice } from './lookalike.js';
import { unmaskReplacement } from './masked-text.js';
import { splice } from './splice.js';
import { pathInput } from './workspace.js';

const input = z.object({
  path: pathInput,
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().optional(),
});

export function editFileTool(writer: FileWriter): Tool {
  return defineTool({
    name: 'edit_file',
    description:
      'Replace exact text in a file. old_string must match once, unless replace_all is set. Keep its indentation, and leave out line numbers.',
    input,
    preview: (call, scope) => writer.preview(call.path, changeFor(call), scope),
    execute: (call, context) => writer.apply(call.path, changeFor(call), context),
  });
}

function changeFor(call: z.infer<typeof input>): Change {
  return (file) => {
    const { name, bytes: before, stale } = file;
    if (!before) {
      const advice = realNameAdvice(file.path) || 'Check the path, or create the file.';
      throw new TernoError('invalid_input', `${name} does not exist. ${advice}`);
    }
    const replacement = { oldText: call.old_string, newText: call.new_string, all: call.replace_all ?? false };
    const { bytes, count } = splice(before, unmaskReplacement(replacement, file), name);
    const warning = stale ? ' Other parts of it have changed since you read it.' : '';
    return { bytes, summary: `Edited ${name}: ${count} ${count === 1 ? 'replacement' : 'replacements'}.${warning}` };
  };
}
