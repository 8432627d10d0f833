import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { cacheDirOf, type SharedOptions } from '../options.js';
import { writeOnce } from './partial-file.js';
import { findRemoteFile, type RemoteFile } from './remote-file.js';

const REPORT_EVERY_MS = 100;
const MAX_CONNECTIONS = 5;
/** The file made from a repository's weights. The number is the conversion's version: a release that converts differently writes another file. */
export const CONVERTED = 'converted-1.q8_0.gguf';

export interface FetchContext {
  options: SharedOptions;
  signal: AbortSignal;
  /** Called when the hub has agreed to send a file. */
  onStart?(file: string, size: number | undefined): void;
}

/** Whether this is `owner/name`, or with more segments a file there. No segment can lead out of the cache. */
export function isHubName(name: string): boolean {
  return /^\w[\w.-]*(\/\w[\w.+-]*)+$/.test(name);
}

export function cachedPath(repository: string, file: string, options: SharedOptions): string {
  return join(cacheDirOf(options), repository, file);
}

/** The path of a hub file in the cache. A file there is whole and is used with no request; a cut download resumes. */
export async function download(repository: string, file: string, context: FetchContext): Promise<string> {
  const { options, signal } = context;
  const target = cachedPath(repository, file, options);
  if (existsSync(target)) return target;
  const remote = await findRemoteFile(repository, file, options, signal);
  context.onStart?.(file, remote.size);
  // Bytes of an unknown version are never resumed.
  const version = remote.version?.slice(0, 16) ?? randomBytes(8).toString('hex');
  const report = (doneBytes: number): void =>
    options.onProgress?.({ stage: 'download', model: repository, file, doneBytes, totalBytes: remote.size });
  try {
    await writeOnce(target, { version, signal, onWait: report }, async (path) => {
      await receive(remote, path, report, signal);
      await verify(remote, path, signal);
    });
    return target;
  } catch (cause) {
    throwIfAborted(signal);
    if (cause instanceof TernoError) throw cause;
    throw new TernoError(
      'storage',
      `Can't save ${target}: ${messageOf(cause)}. Free some space, or set another \`cacheDir\`.`,
      { cause },
    );
  }
}

async function receive(
  remote: RemoteFile,
  path: string,
  report: (bytes: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const file = await open(path, 'a');
  try {
    for (let connections = 1; ; connections++) {
      const broken = await appendRest(remote, file, report);
      throwIfAborted(signal);
      if (!broken) break;
      if (connections === MAX_CONNECTIONS) {
        throw new TernoError('connection', 'The download keeps breaking off. Try again: it resumes where it stopped.', {
          cause: broken.cause,
        });
      }
    }
  } finally {
    await file.close();
  }
}

/** Returns why the connection ended early, if it did. Failures of the disk are thrown. */
async function appendRest(
  remote: RemoteFile,
  file: FileHandle,
  report: (bytes: number) => void,
): Promise<{ cause?: unknown } | undefined> {
  const { size } = await file.stat();
  if (remote.size !== undefined && size >= remote.size) return undefined;
  const { start, body } = await remote.open(size);
  if (start < size) await file.truncate(start);
  let done = start;
  let reportedAt = 0;
  try {
    for await (const chunk of body) {
      await file.appendFile(chunk);
      done += chunk.length;
      if (Date.now() - reportedAt < REPORT_EVERY_MS) continue;
      reportedAt = Date.now();
      report(done);
    }
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).syscall) throw cause;
    return { cause };
  }
  report(done);
  return done < (remote.size ?? 0) ? {} : undefined;
}

async function verify(remote: RemoteFile, path: string, signal: AbortSignal): Promise<void> {
  if (remote.version?.length !== 64) return;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  if (hash.digest('hex') === remote.version) return;
  await rm(path);
  throw new TernoError('connection', "The download doesn't match the hub's checksum, and was discarded. Try again.");
}
