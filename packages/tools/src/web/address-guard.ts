import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { TernoError } from '@terno/protocol';
import ipaddr from 'ipaddr.js';

/** False for loopback, private, link-local and every other special range, also when wrapped in IPv6. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  if (parsed.range() !== 'unicast') return false;
  return parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'));
}

/**
 * A resolver for connecting to `url` that gives only public addresses. The socket uses the very addresses that were
 * checked, so a name can't change its answer in between. An address in the URL is never resolved, and is checked now.
 */
export function publicLookup(url: URL): LookupFunction {
  const refusal = (address: string): TernoError =>
    new TernoError(
      'invalid_input',
      `Refused: ${url.host} is a private address (${address}). The user can allow these with the \`allowPrivateNetwork\` option.`,
    );
  const literal = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(literal) && !isPublicAddress(literal)) throw refusal(literal);
  return (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      if (error) return callback(error, []);
      const refused = addresses.find(({ address }) => !isPublicAddress(address));
      if (refused) return callback(refusal(refused.address), []);
      callback(null, options.all ? addresses : (addresses[0]?.address ?? ''), addresses[0]?.family);
    });
  };
}
