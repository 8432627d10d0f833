import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';

/** `did` tells the server at once, so that the application's own state judges each test. */
const PRELUDE = `<!doctype html><meta charset="utf-8"><title>App</title><script>
  function did(what) { const r = new XMLHttpRequest(); r.open('GET', '/did?what=' + encodeURIComponent(what), false); r.send(); }
  function done(what) { did(what); top === self ? say() : top.postMessage('done', '*'); }
  function say() { document.body.insertAdjacentHTML('beforeend', '<p role="status">All done</p>'); }
  addEventListener('message', say);
  const $ = (selector) => document.querySelector(selector);
</script><body>`;

export type Pages = string | Record<string, string>;

/** A web application on loopback. `other` is the same server as another site. `?wait=` delays an answer. */
export async function startSite() {
  let pages: Record<string, string> = {};
  const log: string[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url as string, 'http://site');
    if (url.pathname === '/did') log.push(url.searchParams.get('what') as string);
    else if (request.method !== 'GET') log.push(`${request.method} ${url.pathname}`);
    if (url.searchParams.has('wait')) await setTimeout(Number(url.searchParams.get('wait')));
    const page = pages[url.pathname] ?? '';
    if (page.startsWith('http')) response.writeHead(302, { location: page }).end();
    else
      response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end(page && PRELUDE + page);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    other: `http://localhost:${port}`,
    log,
    serve(next: Pages) {
      pages = typeof next === 'string' ? { '/': next } : next;
      log.length = 0;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
