import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { TernoError } from '@terno/protocol';
import { messageOf } from '../text.js';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
/** What pg's own spellings mean, as `sslmode` or as `ssl`. */
const PG_MODES: Record<string, string> = {
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
  'no-verify': 'require',
};
const TLS_OPTION = /^(ssl|sslmode|sslrootcert|sslcert|sslkey|sslpassword|uselibpqcompat)=/;
const NO_TLS = 'does not support SSL';

export interface PostgresAddress {
  connectionString: string;
  ssl: ConnectionOptions | false;
}

/**
 * Calls `connect` with pg's options for `url`, reading `sslmode`, the certificate options and their `PG` variables as
 * psql does. `prefer`, the default, and `allow` may take a second call, so `connect` must clean up when it fails.
 */
export async function connectAsPsql<Value>(
  url: string,
  connect: (address: PostgresAddress) => Promise<Value>,
): Promise<Value> {
  const [, base = url, query = ''] = /^(.*?)\?([^?]*)$/s.exec(url) ?? [];
  const others = query.split('&').filter((option) => option !== '' && !TLS_OPTION.test(option));
  const connectionString = others.length > 0 ? `${base}?${others.join('&')}` : base;
  const options = new URLSearchParams(query);
  const isSocket = options.get('host')?.startsWith('/') || /(\/\/|@)%2f[^@]*$/i.test(base);
  const [first = false, second] = isSocket ? [false as const] : tlsAttempts(options);
  try {
    return await connect({ connectionString, ssl: first });
  } catch (error) {
    if (second === undefined || !concernsTls(error)) throw error;
    return connect({ connectionString, ssl: second }).catch((again: unknown) => {
      throw concernsTls(again) && !messageOf(error).includes(NO_TLS) ? error : again;
    });
  }
}

function tlsAttempts(options: URLSearchParams): PostgresAddress['ssl'][] {
  const setting = (name: string): string | undefined =>
    options.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const file = (name: string, usual: string): Buffer | undefined => {
    const fallback = join(homedir(), '.postgresql', usual);
    const path = setting(name) ?? (existsSync(fallback) ? fallback : undefined);
    try {
      return path === undefined ? undefined : readFileSync(path);
    } catch (cause) {
      throw new TernoError(
        'configuration',
        `The database's ${name} can't be read: ${messageOf(cause)}. Check its path.`,
      );
    }
  };
  const system = setting('sslrootcert') === 'system';
  const given = options.get('sslmode') || options.get('ssl') || setting('sslmode') || 'prefer';
  const mode = Object.hasOwn(PG_MODES, given) ? PG_MODES[given] : given;
  if (!mode || !MODES.includes(mode))
    throw new TernoError('configuration', `The database's sslmode must be one of ${MODES.join(', ')}, not "${given}".`);
  if (mode === 'disable') return [false];

  const ca = system ? undefined : file('sslrootcert', 'root.crt');
  const identity = {
    ca,
    cert: file('sslcert', 'postgresql.crt'),
    key: file('sslkey', 'postgresql.key'),
    passphrase: options.get('sslpassword') ?? undefined,
  };
  // Anyone can get a certificate from a public authority, so with those the name is what counts.
  if (mode === 'verify-full' || system) return [identity];
  if (mode === 'verify-ca' && !ca)
    throw new TernoError(
      'configuration',
      "sslmode=verify-ca needs the authority's certificate. Add sslrootcert=PATH, or use sslmode=verify-full.",
    );
  const tls = { ...identity, rejectUnauthorized: ca !== undefined, checkServerIdentity: (): undefined => undefined };
  return mode === 'prefer' ? [tls, false] : mode === 'allow' ? [false, tls] : [tls];
}

/** 28000 is the server's refusal under pg_hba.conf, which may admit the other kind of connection. */
function concernsTls(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return code === '28000' || /SSL|TLS|CERT|SIGNATURE/.test(code) || /\b(SSL|TLS)\b/.test(messageOf(error));
}
