import { fstatSync } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { decodeText } from '@terno/internal/decode-text';
import { TernoError } from '@terno/protocol';
import type { CommandContext } from './context.js';

const MAX_BYTES = 10 * 2 ** 20;
const PATIENCE_MS = 1000;

/**
 * All of stdin, unless it is a terminal. A shell's pipe is awaited however slow it is. A program that starts us gives
 * a socket, and often leaves it open and unused: when the input is `optional`, a silent one is given up on.
 */
export async function readPipedInput({ signal, notice }: CommandContext, optional: boolean): Promise<string> {
  if (process.stdin.isTTY) return '';
  let gaveUp = false;
  const timer = setTimeout(() => {
    gaveUp = optional && fstatSync(0).isSocket();
    if (gaveUp) process.stdin.destroy();
    else notice('Waiting for piped input. If there is none, add </dev/null.');
  }, PATIENCE_MS);

  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, process.stdin)) {
      clearTimeout(timer);
      size += chunk.length;
      if (size > MAX_BYTES)
        throw new TernoError(
          'invalid_input',
          'The piped input is over 10 MB. Save it to a file and pass --attach FILE.',
        );
      chunks.push(chunk);
    }
  } catch (error) {
    if (!gaveUp) throw error;
  } finally {
    clearTimeout(timer);
  }
  return decodeText(Buffer.concat(chunks));
}
