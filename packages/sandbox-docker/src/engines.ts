import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

export interface DockerEngine {
  /** In the form of `DOCKER_HOST`. */
  host: string;
  /** The folder with `ca.pem`, `cert.pem` and `key.pem`, when the engine is to be reached over TLS. */
  certificates?: string;
}

type Environment = Record<string, string | undefined>;

const configSchema = z.object({ currentContext: z.string() });
const contextSchema = z.object({ Endpoints: z.object({ docker: z.object({ Host: z.string() }) }) });

/**
 * Where an engine may be, in the order in which to try. Reads Docker's settings and connects to nothing.
 * `DOCKER_HOST` or `DOCKER_CONTEXT` is the only candidate when it is set.
 */
export async function dockerEngines(
  env: Environment = process.env,
  platform: string = process.platform,
): Promise<DockerEngine[]> {
  const home = env.HOME || env.USERPROFILE || homedir();
  const configFolder = env.DOCKER_CONFIG || join(home, '.docker');
  if (env.DOCKER_HOST) {
    const certificates = env.DOCKER_CERT_PATH || (env.DOCKER_TLS_VERIFY ? configFolder : undefined);
    return [{ host: env.DOCKER_HOST, ...(certificates ? { certificates } : {}) }];
  }
  if (env.DOCKER_CONTEXT && env.DOCKER_CONTEXT !== 'default') return contextEngines(configFolder, env.DOCKER_CONTEXT);

  const config = env.DOCKER_CONTEXT ? undefined : await readJson(join(configFolder, 'config.json'), configSchema);
  const current = config ? await contextEngines(configFolder, config.currentContext) : [];
  const usual = usualHosts(env, home, platform).filter((host) => host !== current[0]?.host);
  return [...current, ...usual.map((host) => ({ host }))];
}

async function contextEngines(configFolder: string, name: string): Promise<DockerEngine[]> {
  const id = createHash('sha256').update(name).digest('hex');
  const context = await readJson(join(configFolder, 'contexts/meta', id, 'meta.json'), contextSchema);
  if (!context) return [];
  const certificates = join(configFolder, 'contexts/tls', id, 'docker');
  const secured = await readFile(join(certificates, 'ca.pem')).catch(() => undefined);
  return [{ host: context.Endpoints.docker.Host, ...(secured ? { certificates } : {}) }];
}

function usualHosts(env: Environment, home: string, platform: string): string[] {
  if (platform === 'win32')
    return ['docker_engine', 'dockerDesktopLinuxEngine', 'podman-machine-default'].map(
      (pipe) => `npipe:////./pipe/${pipe}`,
    );
  const { XDG_RUNTIME_DIR: runtime, TMPDIR: temporary } = env;
  return [
    '/var/run/docker.sock',
    runtime && join(runtime, 'docker.sock'),
    join(home, '.docker/run/docker.sock'),
    join(home, '.docker/desktop/docker.sock'),
    join(env.COLIMA_HOME || join(home, '.colima'), 'default/docker.sock'),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'colima/default/docker.sock'),
    join(home, '.orbstack/run/docker.sock'),
    join(home, '.rd/docker.sock'),
    runtime && join(runtime, 'podman/podman.sock'),
    '/run/podman/podman.sock',
    join(home, '.local/share/containers/podman/machine/podman.sock'),
    platform === 'darwin' && temporary && join(temporary, 'podman/podman-machine-default-api.sock'),
  ].flatMap((path) => (path ? [`unix://${path}`] : []));
}

/** Docker's own files: one that is missing or unreadable just offers no candidate. */
async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse((await readFile(path, 'utf8')).trim()));
  } catch {
    return undefined;
  }
}
