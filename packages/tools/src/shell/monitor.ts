import { stripVTControlCharacters } from 'node:util';
import { createContext, Script } from 'node:vm';
import { messageOf, tailOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { commandInput, DEFAULT_TIMEOUT_S, previewCommand, withStatus } from './bash.js';
import type { Shell } from './shell.js';

const MAX_LINE_LENGTH = 10_000;
const MATCH_TIMEOUT_MS = 2000;

export function monitorTool(shell: Shell): Tool {
  return defineTool({
    name: 'monitor',
    description:
      'Run a bash command until its output matches a regular expression, then stop it. Set keep_running to leave it running, as for a server.',
    input: commandInput.extend({ pattern: z.string().min(1).max(1000), keep_running: z.boolean().optional() }),
    preview(call) {
      compile(call.pattern);
      return previewCommand(call);
    },
    async execute({ command, pattern, timeout_s = DEFAULT_TIMEOUT_S, keep_running: keepRunning }, { signal }) {
      const tooSlow = new AbortController();
      const until = watchFor(compile(pattern), tooSlow);
      const { output, ending } = await shell
        .run(command, {
          timeoutMs: timeout_s * 1000,
          signal: AbortSignal.any([signal, tooSlow.signal]),
          until,
          keepRunning,
        })
        .catch((error: unknown) => {
          throw tooSlow.signal.reason ?? error;
        });
      if (ending.type === 'matched') {
        const fate = keepRunning ? `left running. To stop it: kill -- -${ending.group}` : 'stopped';
        return withStatus(output, `the pattern matched, and the command was ${fate}`);
      }
      const fate =
        ending.type === 'exit' ? `exit code ${ending.code}` : `timed out after ${timeout_s} s and was stopped`;
      return { content: withStatus(output, `the pattern did not appear; ${fate}`), isError: true };
    },
  });
}

function compile(pattern: string): RegExp {
  try {
    // Models often write the flag as other languages do.
    return pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'im') : new RegExp(pattern, 'm');
  } catch (cause) {
    throw new TernoError('invalid_input', `${messageOf(cause)}. Correct the pattern.`, { cause });
  }
}

/** Tests each piece of output, joined to the unfinished line before it. */
function watchFor(pattern: RegExp, tooSlow: AbortController): (text: string) => boolean {
  // Only a script's timeout can interrupt a pattern that backtracks without end.
  const test = new Script('pattern.test(text)');
  const scope = createContext({ pattern, text: '' });
  let unfinished = '';
  return (piece) => {
    if (tooSlow.signal.aborted) return false;
    const text = unfinished + piece;
    unfinished = tailOf(text.slice(text.lastIndexOf('\n') + 1), MAX_LINE_LENGTH);
    scope.text = stripVTControlCharacters(text);
    try {
      return test.runInContext(scope, { timeout: MATCH_TIMEOUT_MS }) === true;
    } catch (cause) {
      tooSlow.abort(new TernoError('timeout', 'The pattern takes too long to match. Use a simpler one.', { cause }));
      return false;
    }
  };
}
