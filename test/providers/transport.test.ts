import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, onTestFinished, test } from 'vitest';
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
