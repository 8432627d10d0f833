import { readFileSync } from 'node:fs';
import type { Connection, ConnectionOptions } from 'mysql2';
import type { ServerTarget } from '../url.js';

export type LogIn = (timeoutMs: number) => Promise<Connection>;

const NEEDS_TLS = 'this account can log in only over TLS or a socket. Leave out ssl_mode, or give unix_socket';

/**
 * As in MySQL's own client, the default `ssl_mode` is `preferred`: TLS where the server has it.
 * MySQL's default kind of account takes a password in no other way, short of trusting a key sent in the clear.
 */
export function mysqlLogIn(target: ServerTarget): LogIn {
  const unstated = optionOf(target, 'ssl_ca')
    ? 'verify_ca'
    : optionOf(target, 'unix_socket')
      ? 'disabled'
      : 'preferred';
  const mode = (optionOf(target, 'ssl_mode') ?? optionOf(target, 'ssl') ?? unstated).toLowerCase();
  return async (timeoutMs) => {
    const { default: mysql } = await import('mysql2');
    const attempt = (sslMode: string): Promise<Connection> =>
      new Promise((resolve, reject) => {
        const driver = mysql.createConnection({ ...driverOptions(target, sslMode), connectTimeout: timeoutMs });
        driver.once('connect', () => resolve(driver));
        driver.on('error', (error) => {
          driver.destroy();
          reject(error.code === 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED' ? new Error(NEEDS_TLS) : error);
        });
      });
    return attempt(mode).catch((error: { code?: string }) => {
      if (mode !== 'preferred' || !/^HANDSHAKE_(NO_SSL_SUPPORT|SSL_ERROR)$/.test(error.code ?? '')) throw error;
      return attempt('disabled');
    });
  };
}

/** Drivers spell one option as `ssl_mode`, `ssl-mode` and `sslMode`. */
function optionOf({ options }: ServerTarget, name: string): string | undefined {
  const plain = (key: string): string => key.replace(/[_-]/g, '').toLowerCase();
  return [...options].find(([key]) => plain(key) === plain(name))?.[1];
}

function driverOptions(target: ServerTarget, sslMode: string): ConnectionOptions {
  const { hostname, port } = new URL(`mysql://${target.host}`);
  const file = (name: string): Buffer | undefined => {
    const path = optionOf(target, name);
    return path ? readFileSync(path) : undefined;
  };
  return {
    host: hostname.replace(/^\[|\]$/g, '') || undefined,
    port: Number(port) || undefined,
    socketPath: optionOf(target, 'unix_socket'),
    user: target.user,
    password: target.password,
    database: target.database || undefined,
    ssl: /^(disabled?|false|0)$/.test(sslMode)
      ? undefined
      : {
          rejectUnauthorized: !/^(require|preferred$)/.test(sslMode),
          verifyIdentity: /^verify[_-](identity|full)$/.test(sslMode),
          ca: file('ssl_ca'),
          cert: file('ssl_cert'),
          key: file('ssl_key'),
        },
    flags: ['-LOCAL_FILES'],
    rowsAsArray: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    bigNumberStrings: true,
    typeCast: (field, next) => (field.type === 'GEOMETRY' ? field.buffer() : next()),
  };
}
