import { existsSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, runProgram, serve } from './database-server.js';
import { lacks } from './services.js';

export interface PrivateEngine {
  /** For `DOCKER_HOST`, or the sandbox option `host`. */
  host: string;
  /** Debian with python3. */
  image: string;
  /** Runs Docker's client against this engine, and returns what it printed. */
  docker(...args: string[]): Promise<string>;
  stop(): Promise<void>;
}

const tarball = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'terno-tests/sandbox-image-1.tar');
const dockerd = findProgram('dockerd', ['/usr/sbin']);
const client = findProgram('docker', []);
const isRoot = process.getuid?.() === 0;

/** The tests never use an engine that the machine already runs. One of their own needs root, so sudo in CI. */
export function lacksDocker() {
  const found = dockerd && client && existsSync(tarball) && (isRoot || process.env.CI === 'true');
  const advice = 'As root: apt install docker.io debootstrap, run test/support/build-sandbox-image.sh, then the tests.';
  return lacks('a private Docker engine', found, advice);
}

/** Starts an engine on a socket of its own, which leaves the machine's network settings alone. */
export async function startDocker(): Promise<PrivateEngine> {
  const folder = await mkdtemp(join(tmpdir(), 'terno-docker-'));
  const host = `unix://${folder}/docker.sock`;
  const image = 'terno-test-python';
  const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin`, DOCKER_CONFIG: folder };
  const docker = (...args: string[]) => runProgram(client as string, ['-H', host, ...args], { env });
  await writeFile(join(folder, 'daemon.json'), '{}');
  const command = [
    ...[dockerd as string, '--config-file', `${folder}/daemon.json`, '--pidfile', `${folder}/pid`, '-H', host],
    ...['--data-root', `${folder}/data`, '--exec-root', `${folder}/exec`, '--group', String(process.getgid?.())],
    ...['--bridge=none', '--iptables=false', '--ip-forward=false', '--ip-masq=false'],
  ];
  // The engine leaves mounts in its folder. In a mount namespace of its own, they go when it does.
  const confined = ['unshare', '--mount', '--propagation', 'slave', ...command];
  const [program = '', ...args] = isRoot ? confined : ['sudo', '-n', ...confined];
  const stopEngine = await serve({
    program,
    args,
    options: { env },
    folder: isRoot ? folder : join(folder, 'daemon.json'),
    stopSignal: 'SIGTERM',
    ping: () => docker('version'),
  });
  const stop = async () => {
    await stopEngine();
    if (!isRoot) await runProgram('sudo', ['-n', 'rm', '-rf', folder]);
  };
  await docker('import', tarball, image).catch(async (error) => {
    await stop();
    throw error;
  });
  return { host, image, docker, stop };
}
