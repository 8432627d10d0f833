import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { realTarget } from '@terno/internal/files/real-path';
import type { Layout } from './layout.js';
import type { Platform } from './platform.js';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

/** Names, users, logging and certificates. Other services, such as those that open applications, act outside. */
const SERVICES = [
  ...[
    'com.apple.system.opendirectoryd.libinfo',
    'com.apple.system.opendirectoryd.membership',
    'com.apple.bsd.dirhelper',
  ],
  ...['com.apple.system.logger', 'com.apple.logd', 'com.apple.system.notification_center', 'com.apple.trustd.agent'],
  'com.apple.FSEvents',
];

/** On macOS there is one loopback for all, so servers need no publishing, and the machine's own can be reached. */
export async function openSeatbelt(folder: string, toProxy: (socket: Socket) => void): Promise<Platform> {
  const server = createServer(toProxy).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const temp = join(folder, 'tmp');
  const othersTemp = await realTarget(tmpdir());
  return {
    temp,
    proxyPort: (server.address() as AddressInfo).port,
    alive: true,
    launch: async (layout) => ({ program: SANDBOX_EXEC, args: ['-p', profileOf(layout, temp, othersTemp)], env: {} }),
    publish: async () => [],
    close: async () => void server.close(),
  };
}

/** The last rule that fits decides. */
function profileOf(layout: Layout, temp: string, othersTemp: string): string {
  const rule = (head: string, filter: string, values: readonly string[]): string =>
    values.length === 0
      ? ''
      : `(${head} ${values.map((value) => `(${filter} "${value.replace(/["\\]/g, '\\$&')}")`).join(' ')})`;
  const writable = [...layout.writable, temp];
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-exec process-fork sysctl-read ipc-posix-shm ipc-posix-sem pseudo-tty file-read*)',
    '(allow signal process-info* (target same-sandbox))',
    rule('allow mach-lookup', 'global-name', SERVICES),
    '(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|u?random|tty|ttys[0-9]+|ptmx|dtracehelper|fd/[0-9]+)$"))',
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    '(allow network-outbound (remote ip "localhost:*"))',
    rule('allow network-bind network-outbound', 'subpath', [temp]),
    rule('deny file-read-data', 'subpath', [othersTemp]),
    rule('allow file-read-data file-write*', 'subpath', writable),
    rule('deny file-write-unlink', 'literal', [...layout.writable, ...layout.pinned]),
    rule('deny file-write*', 'subpath', [...layout.readOnly, ...layout.reserved]),
    rule(
      'deny file-read-data file-write*',
      'subpath',
      layout.hidden.map(({ path }) => path),
    ),
    rule('allow file-read-data', 'subpath', layout.readable),
  ].join('\n');
}
