import { stripVTControlCharacters } from 'node:util';
import { tailOf } from '@terno/internal/text';
import { defineTool, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { withStatus } from './bash.js';
import { DEFAULT_TIMEOUT_S } from './command-input.js';
import type { Commands } from './commands.js';
import { patternSearch } from './pattern.js';

const MAX_LINE_LENGTH = 10_000;

export function monitorTool(commands: Commands): Tool {
  return defineTool({
    name: 'monitor',
    description:
      'Run a bash command until its output matches a regular expression, then stop it. Set keep_running to leave it running, as for a server.',
    input: commands.input.extend({ pattern: z.string().min(1).max(1000), keep_running: z.boolean().optional() }),
    preview(call, scope) {
      patternSearch(call.pattern);
      return commands.preview(call, scope);
    },
    async execute(call, context) {
      const { pattern, timeout_s = DEFAULT_TIMEOUT_S, keep_running: keepRunning } = call;
      const tooSlow = new AbortController();
      const signal = AbortSignal.any([context.signal, tooSlow.signal]);
      const { output, ending, memo } = await commands
        .run(call, context, { signal, until: watchFor(pattern, tooSlow), keepRunning })
        .catch((error: unknown) => {
          throw tooSlow.signal.reason ?? error;
        });
      if (ending.type === 'matched')
        return {
          content: withStatus(
            output,
            `the pattern matched, and the command was ${keepRunning ? 'left running' : 'stopped'}`,
          ),
          memo,
        };
      const fate =
        ending.type === 'exit' ? `exit code ${ending.code}` : `timed out after ${timeout_s} s and was stopped`;
      return { content: withStatus(output, `the pattern did not appear; ${fate}`), isError: true, memo };
    },
  });
}

/** Tests each piece of output, joined to the unfinished line before it. */
function watchFor(pattern: string, tooSlow: AbortController): (text: string) => boolean {
  const search = patternSearch(pattern);
  let unfinished = '';
  return (piece) => {
    if (tooSlow.signal.aborted) return false;
    const text = unfinished + piece;
    unfinished = tailOf(text.slice(text.lastIndexOf('\n') + 1), MAX_LINE_LENGTH);
    try {
      return search([stripVTControlCharacters(text)]).length > 0;
    } catch (error) {
      tooSlow.abort(error);
      return false;
    }
  };
}
