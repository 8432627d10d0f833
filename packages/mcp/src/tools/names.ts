import { createHash } from 'node:crypto';

const MAX_NAME = 64;
const MAX_SERVER_NAME = 40;
const DIGEST_LENGTH = 6;

/**
 * The `mcp__server__` that starts each of a server's tool names. It depends on the configuration alone, not on which
 * servers came up. It holds no other `__`, so that a rule for one server's prefix never covers another's tools.
 */
export function prefixOf(server: string, allServers: readonly string[]): string {
  const tidy = (name: string): string => name.replace(/[^A-Za-z0-9-]+/g, '_').replace(/^_|_$/g, '');
  const plain = tidy(server);
  const contested = plain !== server && allServers.some((other) => other !== server && tidy(other) === plain);
  const usable = plain !== '' && plain.length <= MAX_SERVER_NAME && !contested;
  return `mcp__${usable ? plain : tidy(withDigest(plain, server, MAX_SERVER_NAME))}__`;
}

/** A name that providers accept. One that had to change ends in a digest, so it never depends on the other tools. */
export function toolNameOf(prefix: string, tool: string): string {
  const room = MAX_NAME - prefix.length;
  const plain = tool.replace(/[^\w-]/g, '_');
  return prefix + (plain === tool && plain.length <= room ? plain : withDigest(plain, tool, room));
}

/** The same for a parameter: Anthropic refuses names such as `$filter` and `ids[]`. */
export function parameterNameOf(parameter: string): string {
  if (/^[\w.-]{1,64}$/.test(parameter)) return parameter;
  return withDigest(parameter.replace(/[^\w.-]/g, ''), parameter, MAX_NAME);
}

function withDigest(plain: string, original: string, room: number): string {
  const digest = createHash('sha256').update(original).digest('hex').slice(0, DIGEST_LENGTH);
  return `${plain.slice(0, room - DIGEST_LENGTH - 1)}_${digest}`;
}
