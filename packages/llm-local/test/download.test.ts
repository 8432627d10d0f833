import { createHash, randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { download, isHubName } from '../src/hub/download.js';
import type { ModelProgress } from '../src/index.js';
import { startHub } from './hub.js';

const weights = randomBytes(200_000);
const etag = `"${createHash('sha256').update(weights).digest('hex')}"`;
const HALF = weights.length / 2;

function serve(request: IncomingMessage, response: ServerResponse, body = weights) {
  const start = Number(/\d+/.exec(request.headers.range ?? '0')?.[0]);
  response.writeHead(start ? 206 : 200, { etag, 'content-length': body.length - start }).end(body.subarray(start));
}

function sendHalf(response: ServerResponse) {
  response.writeHead(200, { 'content-length': weights.length }).write(weights.subarray(0, HALF));
}

function cache(hubUrl: string) {
  const cacheDir = mkdtempSync(join(tmpdir(), 'terno-hub-'));
  onTestFinished(() => rmSync(cacheDir, { recursive: true }));
  const progress: ModelProgress[] = [];
  const options = { cacheDir, hubUrl, hubToken: 'secret', onProgress: (step: ModelProgress) => progress.push(step) };
  const files = () => readdirSync(join(cacheDir, 'a/b'));
  return {
    progress,
    files,
    get: async (signal = new AbortController().signal) =>
      readFileSync(await download('a/b', 'w.bin', { options, signal })).equals(weights),
    halfArrived: () =>
      vi.waitUntil(
        () => progress.length > 0 && readFileSync(join(cacheDir, 'a/b', files()[0] ?? '')).length === HALF,
        30_000,
      ),
  };
}

it('follows the hub to its storage without the token, and then needs no network', async () => {
  const tokens: unknown[] = [];
  await using storage = await startHub((request, response) => {
    tokens.push(request.headers.authorization);
    serve(request, response);
  });
  await using hub = await startHub((_request, response) =>
    response.writeHead(302, { location: storage.url, 'x-linked-etag': etag, 'x-linked-size': weights.length }).end(),
  );
  const { get, progress } = cache(hub.url);
  expect([await get(), await get()]).toEqual([true, true]);
  expect([hub.requests.length, tokens]).toEqual([2, [undefined]]);
  expect(progress.at(-1)).toEqual({
    stage: 'download',
    model: 'a/b',
    file: 'w.bin',
    doneBytes: 200_000,
    totalBytes: 200_000,
  });
});

it.each(['a cut', 'an abort', 'a cut, from a server that ignores ranges'])('resumes after %s', async (fault) => {
  let first: ServerResponse | undefined;
  await using hub = await startHub((request, response) => {
    if (fault.includes('ignores')) request.headers.range = undefined;
    if (request.method === 'HEAD' || first) return serve(request, response);
    first = response;
    sendHalf(response);
  });
  const { get, files, halfArrived } = cache(hub.url);
  const stop = new AbortController();
  const attempt = get(stop.signal).catch((error) => error.code);
  await halfArrived();
  if (fault === 'an abort') stop.abort();
  else first?.destroy();
  expect(await attempt).toBe(fault === 'an abort' ? 'aborted' : true);
  expect(await get()).toBe(true);
  expect([hub.requests.at(-1), files()]).toEqual([`GET /a/b/resolve/main/w.bin bytes=${HALF}-`, ['w.bin']]);
});

it('waits for another writer instead of downloading twice', async () => {
  let first: ServerResponse | undefined;
  await using hub = await startHub((request, response) => {
    if (request.method === 'HEAD' || first) return serve(request, response);
    first = response;
    sendHalf(response);
  });
  const { get, progress, halfArrived } = cache(hub.url);
  const writer = get();
  await halfArrived();
  progress.length = 0;
  const waiter = get();
  await vi.waitUntil(() => progress.length > 1, 30_000);
  first?.end(weights.subarray(HALF));
  expect(await Promise.all([writer, waiter])).toEqual([true, true]);
  expect(hub.requests.filter((line) => line.startsWith('GET'))).toHaveLength(1);
});

it('discards bytes that fail the checksum', async () => {
  await using hub = await startHub((request, response) => serve(request, response, randomBytes(weights.length)));
  const { get, files } = cache(hub.url);
  await expect(get()).rejects.toThrow('checksum');
  expect(files()).toEqual([]);
});

it('takes no name that leads out of the cache', () => {
  expect(['a/b', 'a/b/c-1.5.gguf', 'a/../b', '../a/b', '/a/b', 'a/b\\..\\c'].filter(isHubName)).toEqual([
    'a/b',
    'a/b/c-1.5.gguf',
  ]);
});
