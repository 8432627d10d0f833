import { readFile } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { abortable, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type Docker from 'dockerode';
import type { DockerEngine } from './engines.js';

const localPatienceMs = 3000;
const remotePatienceMs = 10_000;

export const socketOf = ({ host }: DockerEngine): string | undefined =>
  /^(?:unix:\/\/|npipe:\/\/|(?=\/))(.+)$/.exec(host)?.[1];

export const statusOf = (error: unknown): number | undefined => (error as { statusCode?: number }).statusCode;

/** The first candidate that answers. */
export async function findEngine(candidates: DockerEngine[], signal?: AbortSignal): Promise<DockerEngine> {
  const problems: string[] = [];
  for (const engine of candidates) {
    try {
      await abortable(ping(engine), signal);
      return engine;
    } catch (error) {
      throwIfAborted(signal);
      const { code, name } = error as NodeJS.ErrnoException;
      const host = engine.host.replace(/:[^/@]*@/, '@');
      if (code === 'EACCES') problems.push(`You may not use Docker at ${host}: join the docker group.`);
      else if (code === 'ENOENT' && candidates.length > 1) continue;
      else if (code === 'ENOENT' || code === 'ECONNREFUSED') problems.push(`Docker is not running at ${host}.`);
      else
        problems.push(`Docker does not answer at ${host} (${name === 'AbortError' ? 'timed out' : messageOf(error)}).`);
    }
  }
  const nothing = candidates.length > 0 ? 'Docker is not running.' : 'DOCKER_CONTEXT names no context that Docker has.';
  throw new TernoError('sandbox_unavailable', problems[0] ?? nothing);
}

/** A local engine is asked without dockerode, which takes far longer to load than the engine takes to answer. */
async function ping(engine: DockerEngine): Promise<void> {
  const socketPath = socketOf(engine);
  if (!socketPath) {
    await abortable((await connect(engine, remotePatienceMs)).ping(), AbortSignal.timeout(remotePatienceMs));
    return;
  }
  await new Promise<void>((resolve, reject) => {
    const options = { socketPath, path: '/_ping', agent: false, signal: AbortSignal.timeout(localPatienceMs) };
    get(options, (response) => {
      response.destroy();
      if (response.statusCode !== 200) reject(new Error(`HTTP ${response.statusCode}`));
      else if (response.headers.ostype === 'windows') reject(new Error('it runs Windows containers'));
      else resolve();
    }).on('error', reject);
  });
}

export async function connect(engine: DockerEngine, timeout?: number): Promise<Docker> {
  const { default: Client } = await import('dockerode');
  // dockerode fills in whatever is left out from DOCKER_HOST, which may name another engine.
  const blank = { host: undefined, port: undefined, ca: undefined, cert: undefined, key: undefined, timeout };
  const socketPath = socketOf(engine);
  if (socketPath) return new Client({ ...blank, protocol: 'http', socketPath });

  const url = new URL(engine.host.includes('://') ? engine.host : `tcp://${engine.host}`);
  const remote = { ...blank, host: url.hostname };
  if (url.protocol === 'ssh:') {
    const sshOptions = { agent: process.env.SSH_AUTH_SOCK };
    return new Client({ ...remote, protocol: 'ssh', port: url.port || 22, username: url.username, sshOptions });
  }
  const folder = engine.certificates;
  if (!folder) {
    const secure = url.protocol === 'https:' || url.port === '2376';
    return new Client({ ...remote, protocol: secure ? 'https' : 'http', port: url.port || (secure ? 2376 : 2375) });
  }
  const [ca, cert, key] = await Promise.all(['ca', 'cert', 'key'].map((name) => readFile(join(folder, `${name}.pem`))));
  return new Client({ ...remote, protocol: 'https', port: url.port || 2376, ca, cert, key });
}
