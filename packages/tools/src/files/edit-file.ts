import { decodeText } from '@terno/internal/files/decode-text';
import { MASK, spansToMask } from '@terno/internal/secrets/mask';
import { quotingError } from '@terno/internal/secrets/quoting-error';
import { defineTool, type SecretDetector, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import type { Change, CurrentFile, FileWriter } from './file-writer.js';
import { realNameAdvice } from './lookalike.js';
import { unmaskReplacement } from './masked-text.js';
import { nearestText } from './nearest-text.js';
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
    const spliced = splice(before, unmaskReplacement(replacement, file), name);
    if (!spliced) throw missed(file, decodeText(before), call.old_string);
    const { bytes, count } = spliced;
    const warning = stale ? ' Other parts of it have changed since you read it.' : '';
    return { bytes, summary: `Edited ${name}: ${count} ${count === 1 ? 'replacement' : 'replacements'}.${warning}` };
  };
}

function missed({ path, name, quotable, secrets }: CurrentFile, text: string, wanted: string): TernoError {
  const squeezed = (each: string): string => each.replace(/\s+/g, '');
  const advice = squeezed(text).includes(squeezed(wanted))
    ? 'It is there with other spaces, tabs or line breaks: copy them exactly.'
    : 'Copy the text exactly, without line numbers.';
  const start = `old_string has 0 matches in ${name}. ${advice} Nothing was written.`;
  const plain = `${start} Read the file again.`;
  const nearest = quotable && nearestText(secrets ? maskKeepingLines(text, secrets) : text, wanted);
  if (!nearest) return new TernoError('invalid_input', plain);
  return quotingError(`${start} The nearest text is:\n${nearest}`, { path, plain });
}

/** The whole file is masked first, since a few lines from the middle of a key would not be known for one. */
function maskKeepingLines(text: string, secrets: SecretDetector): string {
  return spansToMask(text, secrets).reduceRight(
    (masked, [start, end]) => masked.slice(0, start) + text.slice(start, end).replace(/.+/g, MASK) + masked.slice(end),
    text,
  );
}
