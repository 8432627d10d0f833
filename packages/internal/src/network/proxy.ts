import { TernoError } from '@terno/protocol';
import type { Dispatcher } from 'undici';
import { messageOf } from '../text.js';

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** By proxy address, and `''` for none, so that connections are reused. */
const agents = new Map<string, Dispatcher>();

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY`, in either case, give for `url`. */
export function proxyFor(url: URL): URL | undefined {
  const found = variable(`${url.protocol.slice(0, -1)}_proxy`) ?? variable('all_proxy');
  if (!found || isExempt(url, variable('no_proxy')?.value ?? '')) return undefined;
  const address = found.value.includes('://') ? found.value : `http://${found.value}`;
  const proxy = /^(https?|socks5?h?):/i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  // Another machine can't reach this one's loopback.
  if (LOOPBACK.test(url.hostname) && !LOOPBACK.test(proxy?.hostname ?? '')) return undefined;
  if (proxy) return proxy.protocol.startsWith('socks') ? new URL(proxy.href.replace(/^\w+/, 'socks5')) : proxy;
  throw new TernoError(
    'configuration',
    `${found.name} is not the address of a proxy. Write it as http://host:port or socks5://host:port, with any user and password percent-encoded.`,
  );
}

/** Routes each request by its own address, since a redirect may lead to an exempt host. */
export async function proxyDispatcher(): Promise<Dispatcher> {
  const { Agent, Dispatcher, ProxyAgent } = await import('undici');
  const dispatch: Dispatcher['dispatch'] = (options, handler) => {
    const uri = proxyFor(new URL(String(options.origin)))?.href ?? '';
    // Most proxies tunnel only to port 443, so plain HTTP is forwarded.
    const agent = agents.get(uri) ?? (uri ? new ProxyAgent({ uri, proxyTunnel: false }) : new Agent());
    agents.set(uri, agent);
    return agent.dispatch(options, handler);
  };
  return Object.assign(new Dispatcher(), { dispatch });
}

/** `fetch`, through the environment's proxy where one applies. `adapt` may wrap that proxy's dispatcher. */
export async function proxiedFetch(
  url: string | URL | Request,
  init?: RequestInit,
  adapt: (dispatcher: Dispatcher) => object = (dispatcher) => dispatcher,
): Promise<Response> {
  const proxy = proxyFor(new URL(url instanceof Request ? url.url : url));
  if (!proxy) return fetch(url, init);
  try {
    return await fetch(url, { ...init, dispatcher: adapt(await proxyDispatcher()) } as RequestInit);
  } catch (error) {
    throw init?.signal?.aborted ? error : new TypeError('fetch failed', { cause: proxyFailure(proxy, error) });
  }
}

/** Names the proxy, without its password, beside the deepest cause. */
export function proxyFailure(proxy: URL, error: unknown): Error {
  let root = error as NodeJS.ErrnoException;
  while (root?.cause instanceof Error) root = root.cause;
  const reason = messageOf(root) || root?.code || 'it asks for a user and password';
  return Object.assign(new Error(`through the proxy at ${proxy.host}: ${reason}`), { code: root?.code });
}

function variable(lowerCase: string): { name: string; value: string } | undefined {
  for (const name of [lowerCase, lowerCase.toUpperCase()]) {
    const value = globalThis.process?.env?.[name]?.trim();
    if (value) return { name, value };
  }
  return undefined;
}

/** As curl reads the list: a name covers its subdomains, and an address may be a range. An entry may name a port. */
function isExempt(url: URL, list: string): boolean {
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return list
    .toLowerCase()
    .split(/[\s,;]+/)
    .some((entry) => {
      if (entry === '*') return true;
      if (/\/\d+$/.test(entry)) return isInRange(host, entry);
      const [, given = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
      const name = given.replace(/^\*?\.|^\[|\]$|\.$/g, '');
      return name !== '' && onlyPort === port && (host === name || host.endsWith(`.${name}`));
    });
}

function isInRange(host: string, range: string): boolean {
  const { BlockList, isIP } = process.getBuiltinModule('node:net');
  const [network = '', bits] = range.split('/');
  const version = isIP(host);
  if (version === 0 || version !== isIP(network) || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}
