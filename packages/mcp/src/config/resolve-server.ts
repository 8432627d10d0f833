import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parseDotenv } from '@terno/internal/formats/dotenv';
import { messageOf } from '@terno/internal/text';
import { type SecretDetector, TernoError } from '@terno/protocol';
import { type Entry, type OAuthSettings, parseEntry } from './entry.js';
import { type CommandLine, commandLineOf } from './runner.js';
import { type Environment, Variables } from './variables.js';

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
  legacy: boolean;
  offers(tool: string): boolean;
  startupTimeoutMs?: number;
  callTimeoutMs?: number;
  unknownKeys: string[];
  /** Takes the entry's secrets out of a message. */
  redact(text: string): string;
  /** Finds those of its values that are secret. */
  secrets: SecretDetector;
  /** Adds one that is learned later, such as a token. */
  hide(secret: string): void;
}

export function resolveServer(
  name: string,
  raw: unknown,
  {
    env = {},
    workdir = '.',
    workdirs,
  }: { env?: Environment; workdir?: string; workdirs?: Readonly<Record<string, string>> },
): ResolvedServer {
  const folder = resolve(new Map(Object.entries(workdirs ?? {})).get(name) ?? workdir);
  const variables = new Variables(env, folder);
  const { entry, unknownKeys } = parseEntry(raw, (text) => variables.expand(text));
  if ([entry.command, entry.runner, entry.url].filter(Boolean).length !== 1) {
    const unknown = unknownKeys.length > 0 ? ` These keys are not known: ${unknownKeys.join(', ')}.` : '';
    refuse(`Give its entry exactly one of "command", "runner" and "url".${unknown}`);
  }
  if (entry.transport && (entry.transport === 'stdio') === Boolean(entry.url)) {
    refuse(`The ${entry.transport} transport needs a "${entry.url ? 'command' : 'url'}". Mend its entry.`);
  }
  variables.hideAmong({ ...entry.headers, ...entry.env, ...entry.runner?.env });
  for (const secret of [entry.oauth.clientSecret, entry.oauth.privateKey]) variables.hide(secret ?? '');
  return {
    name,
    endpoint: entry.url ? remoteEndpoint(entry.url, entry, variables) : localEndpoint(entry, env, folder, variables),
    legacy: entry.legacy,
    offers: (tool) => (entry.includeTools?.includes(tool) ?? true) && !entry.excludeTools.includes(tool),
    startupTimeoutMs: entry.startupTimeoutMs,
    callTimeoutMs: entry.callTimeoutMs,
    unknownKeys,
    redact: (text) => variables.redact(text),
    secrets: { scan: (text) => variables.scan(text) },
    hide: (secret) => variables.hide(secret),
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
      variables.hideAmong(fromFile);
      const env = { ...fromFile, ...entry.env, ...entry.runner?.env };
      const network = networkVariables(ours);
      variables.hideAmong(network);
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
function networkVariables(ours: Environment): Record<string, string> {
  const found = Object.entries(ours).flatMap(([name, value]) =>
    value && NETWORK_VARIABLE.test(name) ? [[name, value] as const] : [],
  );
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
  variables.hideAmong(Object.fromEntries(url.searchParams));
  const guesses: RemoteEndpoint['transports'] = /\/sse\/?$/.test(url.pathname) ? ['sse', 'http'] : ['http', 'sse'];
  const transports = guesses.filter((guess) => guess === (entry.transport ?? guess));
  return { kind: 'remote', url, transports, headers, oauth: entry.oauth };
}

async function readEnvFile(path: string): Promise<Record<string, string>> {
  try {
    return await parseDotenv(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    throw new TernoError('configuration', `Can't read its "envFile": ${messageOf(cause)}. Check the path.`, { cause });
  }
}

function refuse(message: string): never {
  throw new TernoError('configuration', message);
}
