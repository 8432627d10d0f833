import { fstatSync } from 'node:fs';
import { abortable } from '@terno/internal/abort';
import { decodeText } from '@terno/internal/files/decode-text';
import { TernoError } from '@terno/protocol';
import type { CommandContext } from './context.js';

const MAX_BYTES = 10 * 2 ** 20;
const PATIENCE_MS = 1000;
const TOO_LONG = 'The piped input is over 10 MB. Save it to a file and pass --attach FILE.';
const TOO_LATE =
  'Input came on stdin after the task had begun without it, so the run was stopped. Send it at once, or give the whole task on stdin.';

/**
 * All of stdin, unless it is a terminal. A shell's pipe is awaited however slow it is. A program that starts us gives
 * a socket, and often leaves it open and unused: when the input is `optional`, a silent one is given up on, and
 * `late` is aborted if it speaks after all.
 */
export async function readPipedInput(
  { signal, notice }: CommandContext,
  optional: boolean,
  late: AbortController,
): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return '';
  const chunks: Buffer[] = [];
  let size = 0;
  let timer: NodeJS.Timeout | undefined;
  const read = new Promise<void>((resolve, reject) => {
    const keep = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > MAX_BYTES) reject(new TernoError('invalid_input', TOO_LONG));
      else chunks.push(chunk);
    };
    const onDelay = (): void => {
      if (stdin.readableEnded) return;
      if (size > 0) notice('Waiting for the piped input to end.');
      else if (!optional || !stdinIsSocket()) notice('Waiting for piped input. If there is none, add </dev/null.');
      else {
        stdin.off('data', keep).once('data', () => late.abort(new TernoError('invalid_input', TOO_LATE)));
        stdin.unref();
        resolve();
      }
    };
    stdin.on('data', keep).on('end', resolve).on('error', reject);
    // On a busy machine the timer may come due before input that is already there has been read.
    timer = setTimeout(() => setImmediate(onDelay), PATIENCE_MS);
  });
  try {
    await abortable(read, signal);
  } catch (error) {
    stdin.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  return decodeText(Buffer.concat(chunks));
}

/** Node's `realpathSync` stops following links when the last plain stat was of a socket, which breaks later imports. */
function stdinIsSocket(): boolean {
  return fstatSync(0, { bigint: true }).isSocket();
}
