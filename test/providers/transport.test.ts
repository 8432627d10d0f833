import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { collect, hello, listen, serve } from '../support/llm.js';
import { formats } from './formats.js';

/** The mock's reply to a request that another server received. */
async function relay(request, baseURL: string) {
  const body = request.method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
  return fetch(new URL(request.url, baseURL), { method: request.method, headers: request.headers, body });
}

describe.each(formats)('the transport of $format', ({ connect }) => {
  test('follows a redirect, and the model is asked once a request', async () => {
    const { mock, target } = await serve(['One.', 'Two.']);
    const origin = await listen(async (request, response) => {
      if (request.url.startsWith('/old'))
        return void response.writeHead(307, { location: request.url.slice('/old'.length) }).end();
      const reply = await relay(request, mock.baseURL);
      response.writeHead(reply.status).end(await reply.text());
    });
    const llm = connect({ ...target, baseURL: `${origin}/old/v1` });
    expect([(await collect(llm)).text, (await collect(llm)).text]).toEqual(['One.', 'Two.']);
    mock.assertDone();
  });

  test('an abort ends a stalled stream after a garbage collection too', async () => {
    setFlagsFromString('--expose-gc');
    const { target } = await serve([{ fault: 'stall', text: 'Half' }]);
    const controller = new AbortController();
    const stream = connect(target).stream(hello, { signal: controller.signal })[Symbol.asyncIterator]();
    await stream.next();
    const reading = (async () => {
      while (!(await stream.next()).done);
    })();
    for (let turn = 0; turn < 3; turn++) {
      await setImmediate();
      runInNewContext('gc')();
    }
    controller.abort();
    await expect(reading).rejects.toMatchObject({ code: 'aborted' });
  });
});

test("a model may be silent for longer than Node's fetch allows", async () => {
  const targets = await Promise.all(formats.map(() => serve(['Late.'])));
  const replies = [];
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const origins = await Promise.all(
    targets.map(({ mock }, index) =>
      listen(async (request, response) => {
        const reply = await relay(request, mock.baseURL);
        const text = await reply.text();
        response.writeHead(reply.status);
        // Some fall silent before the headers, and some after.
        if (index > 0) response.flushHeaders();
        if (request.method === 'POST') {
          replies.push(text);
          await released;
        }
        response.end(text);
      }),
    ),
  );
  const silent = await listen(() => {});
  await fetch('data:,');
  const key = Symbol.for(`undici.globalDispatcher.${Number.parseInt(process.versions.undici, 10) < 8 ? 1 : 2}`);
  const usual = globalThis[key];
  onTestFinished(() => void Reflect.set(globalThis, key, usual));

  // Stands in for the limit of 300 s. The relay keeps the usual one.
  const impatient = new usual.constructor({ headersTimeout: 1, bodyTimeout: 1 });
  const toMock = ({ origin }) => targets.some(({ mock }) => mock.baseURL.startsWith(`${origin}/`));
  globalThis[key] = {
    dispatch: (options, handler) => (toMock(options) ? usual : impatient).dispatch(options, handler),
  };
  const outcomes = formats.map(({ connect }, index) =>
    collect(connect({ ...targets[index].target, baseURL: `${origins[index]}/v1` })),
  );
  await expect.poll(() => replies.length, { timeout: 20_000 }).toBe(formats.length);
  await expect(fetch(silent)).rejects.toMatchObject({ cause: { code: 'UND_ERR_HEADERS_TIMEOUT' } });
  release();
  expect((await Promise.all(outcomes)).map(({ text, error }) => error ?? text)).toEqual(formats.map(() => 'Late.'));
});

describe.each(formats)('a request of $format', ({ connect }) => {
  const key = Symbol.for(`undici.globalDispatcher.${Number.parseInt(process.versions.undici, 10) < 8 ? 1 : 2}`);
  /** Answers with `pack`'s form of the mock's reply. Only `fetch` sends `sec-fetch-mode`. */
  async function served(pack = (text: string) => [{}, text]) {
    const { mock, target } = await serve([], { fallback: 'Hello.' });
    const seen = [];
    const origin = await listen(async (request, response) => {
      if (request.method === 'POST')
        seen.push({ byFetch: 'sec-fetch-mode' in request.headers, port: request.socket.remotePort });
      const reply = await relay(request, mock.baseURL);
      const [headers, body] = pack(await reply.text());
      response.writeHead(reply.status, headers).end(body);
    });
    return { seen, origin, llm: connect({ ...target, baseURL: `${origin}/v1` }) };
  }

  test('goes without fetch, and leaves its connection for the next', async () => {
    const { seen, llm } = await served();
    // The first is followed by questions about the window, on connections of their own.
    for (let request = 0; request < 6; request++) await collect(llm);
    expect(seen.filter(({ byFetch }) => byFetch)).toEqual([]);
    expect(new Set(seen.map(({ port }) => port)).size).toBeLessThan(seen.length);
  });

  test.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('may be answered in %s', async (coding, compress) => {
    const { llm } = await served((text) => [{ 'content-encoding': coding }, compress(text)]);
    expect((await collect(llm)).text).toBe('Hello.');
  });

  test("goes through the host's own fetch", async () => {
    const { llm, origin } = await served();
    const spy = vi.spyOn(globalThis, 'fetch');
    onTestFinished(() => spy.mockRestore());
    expect((await collect(llm)).text).toBe('Hello.');
    expect(spy.mock.calls.some(([url, init]) => String(url).startsWith(origin) && init.method === 'POST')).toBe(true);
  });

  test("goes through a dispatcher with the host's settings", async () => {
    const { seen, llm } = await served();
    await fetch('data:,');
    const usual = globalThis[key];
    onTestFinished(() => void Reflect.set(globalThis, key, usual));
    globalThis[key] = new usual.constructor({ connect: { ca: [] } });
    expect([(await collect(llm)).text, seen[0].byFetch]).toEqual(['Hello.', true]);
  });
});
