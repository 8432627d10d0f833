import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Agent } from '@terno/core';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { webSearch } from '@terno/tools';
import { expect, it, onTestFinished } from 'vitest';

async function search(backend: 'searxng' | 'brave', status: number, body: unknown) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.writeHead(status, { location: '/elsewhere' }).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/base/`;
  const llm = scriptedModel([{ calls: [{ name: 'web_search', input: { query: 'a&b', count: 1 } }] }, 'ok']);
  await using agent = new Agent({
    llm,
    plugins: [webSearch(backend === 'brave' ? { backend, baseURL, apiKey: 'key' } : { backend, baseURL })],
  });
  const message = (await agent.run('Search')).trace[2];
  return { requests, text: message?.role === 'tool' ? message.content.map(textOf).join() : '' };
}

it('searches with SearXNG, keeping only as many web addresses as were asked for', async () => {
  const results = ['javascript:x', 'https://a.example/', 'https://b.example/'].map((url) => ({
    url,
    title: 'Vec<T>',
    content: null,
  }));
  const { requests, text } = await search('searxng', 200, { results, unresponsive_engines: [['bing', 'timeout']] });
  expect([requests[0]?.url, text]).toEqual(['/base/search?q=a%26b&format=json', '1. Vec<T>\nhttps://a.example/']);
});

it('searches with Brave, and drops its markup', async () => {
  const results = [{ url: 'https://a.example/', title: 'A', description: '<strong>Fish</strong> &amp; chips' }];
  const { requests, text } = await search('brave', 200, { type: 'search', web: { results } });
  expect(requests[0]).toMatchObject({
    url: '/base/res/v1/web/search?q=a%26b&count=1',
    headers: { 'x-subscription-token': 'key' },
  });
  expect(text).toBe('1. A\nhttps://a.example/\nFish & chips');
});

it.each([
  ['brave', 200, { type: 'search' }, 'No results'],
  ['brave', 200, { type: 'search', web: null }, 'No results'],
  ['searxng', 200, { results: [], unresponsive_engines: [] }, 'No results'],
  ['searxng', 200, { results: [], unresponsive_engines: [['google', 'CAPTCHA']] }, 'google: CAPTCHA'],
  ['brave', 422, {}, 'API key'],
  ['brave', 302, '', 'HTTP 302'],
  ['brave', 429, '', 'Wait'],
  ['searxng', 403, '<html>', 'search.formats'],
] as const)('explains %s answering %i, after one request', async (backend, status, body, expected) => {
  const { requests, text } = await search(backend, status, body);
  expect([requests.length, text]).toEqual([1, expect.stringContaining(expected)]);
});

it('refuses bad options at once', () => {
  expect(() => webSearch({ backend: 'searxng', baseURL: 'localhost:8080' })).toThrow('http://');
  expect(() => webSearch({ backend: 'brave', apiKey: '' })).toThrow('apiKey');
});
