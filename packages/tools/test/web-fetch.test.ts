import { once } from 'node:events';
import { createServer, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { isPublicAddress } from '../src/web/address-guard.js';
import { pdfWith, workbench } from './workbench.js';

type Route = [status: number, headers: OutgoingHttpHeaders, body?: string | Buffer];

async function serve(routes: Record<string, Route>) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    const route = routes[url];
    if (route) response.writeHead(route[0], route[1]).end(route[2]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const bench = await workbench({}, { allowPrivateNetwork: true });
  const origin = `http://127.0.0.1:${port}`;
  const fetch = (path: string, more = {}) => bench.text('web_fetch', { url: origin + path, ...more });
  return { origin, port, requests, bench, fetch };
}

it("gives a page's main text, in its own charset", async () => {
  const html = `<meta charset="iso-8859-1"><nav>Menu</nav><main><h2>Café</h2><script>x()</script>
    <p>See <a href="b?x=1&amp;y">this</a>.<pre>a\n  b</pre><table><tr><td>1<td>2<tr><td>3<td>4</table></main>Advert`;
  const headers = { 'content-type': 'text/html', 'content-encoding': 'gzip' };
  const site = await serve({ '/docs/a': [200, headers, gzipSync(Buffer.from(html, 'latin1'))] });
  expect(await site.fetch('/docs/a')).toBe(
    `## Café\n\nSee this [${site.origin}/docs/b?x=1&y].\n\na\n  b\n\n1 | 2 |\n3 | 4 |`,
  );
});

it('reads JSON and PDF, and reports errors and binary files', async () => {
  const site = await serve({
    '/json': [200, { 'content-type': 'application/json' }, '{"a":"<b>"}'],
    '/pdf': [200, {}, pdfWith(['Hello'])],
    '/gone': [404, {}, 'No such page'],
    '/binary': [200, {}, '\0\0'],
  });
  expect(await site.fetch('/json')).toBe('{"a":"<b>"}');
  expect(await site.fetch('/pdf')).toContain('Hello');
  expect(await site.fetch('/gone')).toBe('HTTP 404\nNo such page');
  await expect(site.fetch('/binary')).rejects.toThrow(/binary/);
  await expect(site.bench.call('web_fetch', { url: 'file:///notes.txt' })).rejects.toThrow(/https:/);
});

it('bounds a body that unpacks to a great size, and a page nested deeply', async () => {
  const site = await serve({
    '/big': [200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(30e6, 'x'))],
    '/deep': [200, { 'content-type': 'text/html' }, `top${'<div>'.repeat(20_000)}`],
  });
  expect(await site.fetch('/big')).toMatch(/^x{30000}\n.*offset=30000/);
  expect(await site.fetch('/big', { offset: 20e6 })).toMatch(/first 10 MiB/);
  expect(await site.fetch('/deep')).toMatch(/^top/);
});

it('follows redirects within a site only', async () => {
  const other = await serve({});
  const site = await serve({
    '/old': [301, { location: '/new' }],
    '/new': [200, {}, 'here'],
    '/away': [302, { location: other.origin }],
    '/loop': [302, { location: '/loop' }],
  });
  expect(await site.fetch('/old')).toBe('here');
  expect(await site.fetch('/away')).toContain(`fetch: ${other.origin}/`);
  expect(other.requests).toEqual([]);
  await expect(site.fetch('/loop')).rejects.toThrow(/redirects more than/);
});

it('stops on abort', async () => {
  const site = await serve({});
  const stop = new AbortController();
  const outcome = site.bench.call('web_fetch', { url: site.origin }, { signal: stop.signal });
  await expect.poll(() => site.requests, { timeout: 20_000 }).toHaveLength(1);
  stop.abort();
  await expect(outcome).rejects.toMatchObject({ code: 'aborted' });
});

it('refuses its own loopback server by default, however the address is spelled', async () => {
  const site = await serve({ '/': [200, {}, 'private'] });
  const bench = await workbench();
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    await expect(bench.call('web_fetch', { url: `http://${host}:${site.port}/` })).rejects.toThrow(
      /allowPrivateNetwork/,
    );
  }
  expect(site.requests).toEqual([]);
});

it('classifies addresses, with no connection made', () => {
  const special =
    '0.0.0.0 10.1.2.3 100.64.0.1 169.254.1.1 172.16.0.1 192.168.0.1 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1::';
  expect(special.split(' ').filter(isPublicAddress)).toEqual([]);
  expect(['172.32.0.1', '2600::1'].every(isPublicAddress)).toBe(true);
});

it.each(['windows-1252', 'iso-8859-1'])(
  'reads the euro sign and curly quotes in a page declared as %s',
  async (label) => {
    const body = Buffer.from('\x805 \x93net\x94', 'latin1');
    const site = await serve({ '/': [200, { 'content-type': `text/plain; charset=${label}` }, body] });
    expect(await site.fetch('/')).toBe('€5 “net”');
  },
);
