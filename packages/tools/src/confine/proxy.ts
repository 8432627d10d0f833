import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { request as secureRequest } from 'node:https';
import { connect, type Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { proxyFor } from '@terno/internal/network/proxy';

export interface HostProxy {
  accept(socket: Socket): void;
  close(): void;
}

/** Joins two connections. Either may finish sending while the other goes on. */
export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.allowHalfOpen = true;
    from.on('error', () => to.destroy()).pipe(to);
  }
}

/** An HTTP proxy that leads only to the hosts that `allows` accepts, through this machine's own proxy if it has one. */
export function hostProxy(allows: (url: URL) => boolean): HostProxy {
  const sockets = new Set<Socket>();
  const allowed = (address: string): URL | undefined => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    return url && allows(url) ? url : undefined;
  };
  const server = createServer({ requestTimeout: 0 }, (incoming, reply) => {
    const url = incoming.url?.startsWith('http://') ? allowed(incoming.url) : undefined;
    if (!url) return void reply.writeHead(403).end('Terno: this host is not allowed.\n');
    forward(url, incoming, reply).catch(() => reply.destroy());
  });
  server.on('connect', (incoming: IncomingMessage, client: Duplex, head: Buffer) => {
    client.on('error', () => {});
    const url = allowed(`https://${incoming.url}`);
    if (!url) return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    tunnel(url).then(
      (remote) => {
        client.write('HTTP/1.1 200 Connection established\r\n\r\n');
        remote.write(head);
        splice(client, remote);
        client.once('close', () => remote.destroy());
      },
      () => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'),
    );
  });
  return {
    accept(socket) {
      sockets.add(socket.once('close', () => sockets.delete(socket)));
      server.emit('connection', socket);
    },
    close() {
      for (const socket of sockets) socket.destroy();
    },
  };
}

async function forward(url: URL, incoming: IncomingMessage, reply: ServerResponse): Promise<void> {
  const { 'proxy-connection': _connection, 'proxy-authorization': _login, ...given } = incoming.headers;
  const options = { method: incoming.method, headers: { ...given, host: url.host }, agent: false };
  const upstream = proxyFor(url);
  const outgoing = upstream ? viaProxy(upstream, { ...options, path: url.href }) : request(url, options);
  outgoing.on('error', () => (reply.headersSent ? reply.destroy() : reply.writeHead(502).end()));
  outgoing.on('response', (answer) =>
    pipeline(answer, reply.writeHead(answer.statusCode ?? 502, answer.rawHeaders), () => {}),
  );
  reply.once('close', () => outgoing.destroy());
  incoming.pipe(outgoing);
}

function tunnel(url: URL): Promise<Duplex> {
  return new Promise((settle, fail) => {
    const port = Number(url.port || 443);
    const upstream = proxyFor(url);
    if (!upstream) {
      const socket = connect({ host: url.hostname.replace(/^\[|\]$/g, ''), port, allowHalfOpen: true });
      return void socket.once('connect', () => settle(socket)).on('error', fail);
    }
    viaProxy(upstream, { method: 'CONNECT', path: `${url.hostname}:${port}`, headers: {} })
      .on('connect', (answer, socket) => (answer.statusCode === 200 ? settle(socket) : fail(socket.destroy())))
      .on('error', fail)
      .end();
  });
}

function viaProxy(proxy: URL, options: { method?: string; path: string; headers: object }): ReturnType<typeof request> {
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers = { ...options.headers, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) };
  return (proxy.protocol === 'https:' ? secureRequest : request)(proxy.origin, { ...options, headers, agent: false });
}
