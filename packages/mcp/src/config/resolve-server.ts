import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { type Entry, type OAuthSettings, parseEntry } from './entry.js';
import { type CommandLine, commandLineOf } from './runner.js';
import { type Environment, Variables } from './variables.js';

const SECRET_NAME = /key|token|secret|passw|credential|authorization|cookie/i;
const NETWORK_VARIABLE = /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE)$/i;
const DOCKER_CLIENT_VARIABLE = /^(DOCKER_\w+|XDG_RUNTIME_DIR|SSH_AUTH_SOCK)$/;

export interface LocalEndpoint {
  kind: 'local';
  cwd: string;
  /** `inherited` is the harmless part of our environment, such as PATH. */
  commandLine(inherited: Record<string, string>, signal: AbortSignal): Promise<CommandLine>;
}

export interface RemoteEndpoint {
  kind: 'remote';
  url: URL;
  /** In the order to try them. */
  transports: ('http' | 'sse')[];
  headers: Headers;
  oauth: OAuthSettings;
}

/** An entry that has been checked, with its variables expanded. */
export interface ResolvedServer {
  name: string;
  endpoint: LocalEndpoint | RemoteEndpoint;
  offers(tool: string): boolean;
  startupTimeoutMs?: number;
  callTimeoutMs?: number;
  unknownKeys: string[];
  /** Takes the entry's secrets out of a message. */
  redact(text: string): string;
}

export function resolveServer(
  name: string,
  raw: unknown,
  { env = {}, workdir = '.' }: { env?: Environment; workdir?: string },
): ResolvedServer {
  const folder = resolve(workdir);
  const variables = new Variables(env, folder);
  const { entry, unknownKeys } = parseEntry(raw, (text) => variables.expand(text));
  if ([entry.command, entry.runner, entry.url].filter(Boolean).length !== 1) {
    const unknown = unknownKeys.length > 0 ? ` These keys are not known: ${unknownKeys.join(', ')}.` : '';
    refuse(`Give its entry exactly one of "command", "runner" and "url".${unknown}`);
  }
  if (entry.transport && (entry.transport === 'stdio') === Boolean(entry.url)) {
    refuse(`The ${entry.transport} transport needs a "${entry.url ? 'command' : 'url'}". Mend its entry.`);
  }
  hideSecrets({ ...entry.headers, ...entry.env, ...entry.runner?.env }, variables);
  variables.hide(entry.oauth.clientSecret ?? '');
  return {
    name,
    endpoint: entry.url ? remoteEndpoint(entry.url, entry, variables) : localEndpoint(entry, env, folder, variables),
    offers: (tool) => (entry.includeTools?.includes(tool) ?? true) && !entry.excludeTools.includes(tool),
    startupTimeoutMs: entry.startupTimeoutMs,
    callTimeoutMs: entry.callTimeoutMs,
    unknownKeys,
    redact: (text) => variables.redact(text),
  };
}

function localEndpoint(entry: Entry, ours: Environment, workdir: string, variables: Variables): LocalEndpoint {
  const withHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());
  const resolvePath = (path: string): string => resolve(workdir, withHome(path));
  return {
    kind: 'local',
    cwd: resolvePath(entry.cwd ?? '.'),
    async commandLine(inherited, signal) {
      const fromFile = entry.envFile ? await readEnvFile(resolvePath(entry.envFile)) : {};
      hideSecrets(fromFile, variables);
      const env = { ...fromFile, ...entry.env, ...entry.runner?.env };
      const network = networkVariables(ours, variables);
      const dockerEnv = { ...inherited };
      for (const [key, value] of Object.entries(ours))
        if (value && DOCKER_CLIENT_VARIABLE.test(key)) dockerEnv[key] = value;
      const line = entry.runner
        ? await commandLineOf(entry.runner, { env, dockerEnv, resolvePath, signal })
        : { command: entry.command ?? '', args: [], env };
      return {
        ...line,
        command: withHome(line.command),
        args: [...line.args, ...entry.args],
        env: { ...inherited, ...network, ...line.env },
      };
    },
  };
}

/** Behind a proxy, a server needs these to reach anything, and `npx` to download it. */
function networkVariables(ours: Environment, variables: Variables): Record<string, string> {
  const found = Object.entries(ours).flatMap(([name, value]) =>
    value && NETWORK_VARIABLE.test(name) ? [[name, value] as const] : [],
  );
  for (const [, value] of found) variables.hide(/:([^:/]*)@/.exec(value)?.[1] ?? '');
  return Object.fromEntries(found);
}

function remoteEndpoint(address: string, entry: Entry, variables: Variables): RemoteEndpoint {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    refuse('Its "url" should be a whole address that starts with https:// or http://.');
  }
  const url = new URL(address);
  const headers = new Headers();
  for (const [name, value] of Object.entries(entry.headers)) {
    try {
      headers.set(name, value);
    } catch {
      // The cause would quote the value.
      refuse(`The header ${JSON.stringify(name)} holds a character that HTTP can't carry. Mend its entry.`);
    }
  }
  if (url.username || url.password)
    refuse('Move the user name and password from its "url" to an Authorization header.');
  hideSecrets(Object.fromEntries(url.searchParams), variables);
  const guesses: RemoteEndpoint['transports'] = /\/sse\/?$/.test(url.pathname) ? ['sse', 'http'] : ['http', 'sse'];
  const transports = guesses.filter((guess) => guess === (entry.transport ?? guess));
  return { kind: 'remote', url, transports, headers, oauth: entry.oauth };
}

async function readEnvFile(path: string): Promise<Record<string, string>> {
  try {
    return parseEnv(new TextDecoder().decode(await readFile(path))) as Record<string, string>;
  } catch (cause) {
    throw new TernoError('configuration', `Can't read its "envFile": ${messageOf(cause)}. Check the path.`, { cause });
  }
}

function hideSecrets(values: Record<string, string>, variables: Variables): void {
  for (const [name, value] of Object.entries(values)) {
    if (SECRET_NAME.test(name)) variables.hide(value.replace(/^(Bearer|Basic) /i, ''));
  }
}

function refuse(message: string): never {
  throw new TernoError('configuration', message);
}
