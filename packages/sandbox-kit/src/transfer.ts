import { randomUUID } from 'node:crypto';
import { throwIfAborted } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { Channel } from './channel.js';

const largestFileBytes = 256 * 1024 * 1024;
const pieceBytes = 1024 * 1024;
const patience = { deadlineMs: 60_000 };
const pieceSchema = z.object({ data: z.string(), size: z.number() });

function checkSize(bytes: number): void {
  if (bytes > largestFileBytes) throw new TernoError('invalid_input', 'it is over 256 MB. Compress or split it');
}

function explain(action: string, path: string, error: unknown): unknown {
  if (!(error instanceof TernoError) || error.code !== 'invalid_input') return error;
  return new TernoError('invalid_input', `Can't ${action} ${JSON.stringify(path)} in the sandbox: ${error.message}.`);
}

export async function download(channel: Channel, path: string, signal?: AbortSignal): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  try {
    for (let offset = 0; ; ) {
      throwIfAborted(signal);
      const reply = await channel.request({ type: 'read', path, offset, length: pieceBytes }, pieceSchema, patience);
      const piece = Buffer.from(reply.data, 'base64');
      offset += piece.length;
      checkSize(Math.max(reply.size, offset));
      pieces.push(piece);
      if (piece.length < pieceBytes) return Buffer.concat(pieces);
    }
  } catch (error) {
    throw explain('read', path, error);
  }
}

export async function upload(channel: Channel, path: string, data: Uint8Array, signal?: AbortSignal): Promise<void> {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const draft = `.${randomUUID()}.partial`;
  try {
    checkSize(bytes.length);
    for (let offset = 0, last = false; !last; offset += pieceBytes) {
      if (signal?.aborted) await channel.request({ type: 'discard', draft }, z.unknown(), patience);
      throwIfAborted(signal);
      last = offset + pieceBytes >= bytes.length;
      const piece = bytes.toString('base64', offset, offset + pieceBytes);
      await channel.request({ type: 'write', path, draft, data: piece, last }, z.unknown(), patience);
    }
  } catch (error) {
    throw explain('write', path, error);
  }
}
