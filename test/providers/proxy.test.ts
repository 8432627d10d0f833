import { Agent } from '@terno/core';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { codingTools, webSearch } from '@terno/tools';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { download } from '../../packages/llm-local/src/hub/download.js';
import { scratch } from '../support/cli.js';
import { freePort } from '../support/database-server.js';
import { collect, listen, serve } from '../support/llm.js';
import { startProxy } from '../support/proxy.js';
import { formats } from './formats.js';

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => void vi.unstubAllEnvs());

/** An address at which nothing listens, so that only the proxy can answer for it. */
const deadEnd = async () => `127.0.0.1:${await freePort()}`;

describe.each(formats)('$format behind a proxy', ({ connect }) => {
  test('goes through it, with its password', async () => {
    const { mock, target } = await serve(['Hello.']);
    const proxy = await startProxy(mock.baseURL, { login: 'ann:p@ss' });
    vi.stubEnv('HTTP_PROXY', proxy.url.replace('//', '//ann:p%40ss@'));
    expect(await collect(connect({ ...target, baseURL: `http://${await deadEnd()}/v1` }))).toMatchObject({
      text: 'Hello.',
    });
  });

  test('names the proxy, and not its password, when it refuses', async () => {
    const { mock, target } = await serve([]);
    const proxy = await startProxy(mock.baseURL, { login: 'ann:right' });
    vi.stubEnv('https_proxy', proxy.url.replace('//', '//ann:wrong-password@'));
    const { error } = await collect(connect({ ...target, baseURL: `https://${await deadEnd()}/v1` }));
    expect(error.message).toMatch(/through the proxy at 127\.0\.0\.1:\d+: .*407/);
    expect(error.message).not.toContain('wrong-password');
  });
});

const { connect } = formats[2];

test('HTTPS is tunnelled', async () => {
  const { mock, target } = await serve([]);
  const proxy = await startProxy(mock.baseURL);
  vi.stubEnv('HTTPS_PROXY', proxy.url.replace('http://', ''));
  const host = await deadEnd();
  await collect(connect({ ...target, baseURL: `https://${host}/v1` }));
  expect(proxy.seen).toContain(`CONNECT ${host}`);
});

test.each([
  ['*', false],
  ['a.example, 127.0.0.1', false],
  ['127.0.0.0/8', false],
  ['127.0.0.1:PORT', false],
  ['127.0.0.1:1', true],
  ['10.0.0.0/8,27.0.0.1,::1/128,1.2.3.4/99', true],
])('with NO_PROXY=%s, proxied is %s', async (list, proxied) => {
  const { mock, target } = await serve(['Hello.']);
  const proxy = await startProxy(mock.baseURL);
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('NO_PROXY', list.replace('PORT', new URL(mock.baseURL).port));
  expect([(await collect(connect(target))).text, proxy.seen.length > 0]).toEqual(['Hello.', proxied]);
});

test('a local server is not asked for from a proxy on another machine', async () => {
  const { target } = await serve(['Hello.']);
  vi.stubEnv('HTTP_PROXY', 'http://proxy.invalid:3128');
  expect((await collect(connect(target))).text).toBe('Hello.');
});

async function resultOf(plugin, name: string, input) {
  await using agent = new Agent({ llm: scriptedModel([{ calls: [{ name, input }] }, 'Done.']), plugins: [plugin] });
  return textOf((await agent.run('Go.')).trace[2].content[0]);
}

async function siteBehindProxy(body: string) {
  const proxy = await startProxy(await listen((_request, response) => response.end(body)));
  vi.stubEnv('HTTP_PROXY', proxy.url);
  return { proxy, url: `http://${await deadEnd()}` };
}

test('web_fetch goes through the proxy', async () => {
  const { url } = await siteBehindProxy('The page.');
  const tools = codingTools({ workdir: scratch(), allowPrivateNetwork: true });
  expect(await resultOf(tools, 'web_fetch', { url })).toBe('The page.');
});

test('web_fetch resolves a name, and refuses a private one, before the proxy hears of it', async () => {
  const { proxy, url } = await siteBehindProxy('The page.');
  const input = { url: url.replace('127.0.0.1', 'localhost') };
  expect(await resultOf(codingTools({ workdir: scratch() }), 'web_fetch', input)).toMatch(/private address/);
  expect(proxy.seen).toEqual([]);
});

test('web_search goes through the proxy', async () => {
  const { url } = await siteBehindProxy(JSON.stringify({ results: [{ url: 'https://a.example/', title: 'Terns' }] }));
  expect(await resultOf(webSearch({ backend: 'searxng', baseURL: url }), 'web_search', { query: 'a' })).toMatch(
    /Terns/,
  );
});

test("a model's download goes through the proxy", async () => {
  const { proxy, url } = await siteBehindProxy('weights');
  await download('a/b', 'w.bin', {
    options: { cacheDir: scratch(), hubUrl: url },
    signal: new AbortController().signal,
  });
  expect(proxy.seen).toContain(`GET ${url}/a/b/resolve/main/w.bin`);
});
