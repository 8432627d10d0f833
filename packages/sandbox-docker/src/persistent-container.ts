import { createHash } from 'node:crypto';
import { sleep } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import { type KernelConnection, type KernelSettings, kernelArguments, relayArguments } from '@terno/sandbox-kit';
import type Docker from 'dockerode';
import { kernelConnection } from './attachment.js';
import { statusOf } from './client.js';
import type { Settings } from './settings.js';

const confinementLabel = 'terno.sandbox.confinement';
/** In a folder that code has no reason to clear out. */
const socket = '/dev/shm/.terno-kernel';

/** Joins the container of that name, which is made if need be, and which goes on running afterwards. */
export async function joinPersistent(
  docker: Docker,
  confinement: Docker.ContainerCreateOptions,
  kernel: KernelSettings,
  { name, python }: Settings,
  notice: (message: string) => void,
): Promise<KernelConnection> {
  const fingerprint = createHash('sha256').update(JSON.stringify(confinement)).digest('hex');
  const Cmd = await kernelArguments({ ...kernel, socket });
  try {
    await docker.createContainer({ ...confinement, name, Cmd, Labels: { [confinementLabel]: fingerprint } });
    notice(`The sandbox ${name} will keep running. To end it: docker rm -f ${name}`);
  } catch (error) {
    // Podman reports a name that is taken as a server error.
    if (statusOf(error) !== 409 && !/already in use/.test(String(error))) throw error;
  }

  const { Id, Config, State } = await inspect(docker.getContainer(name));
  const found = Config.Labels?.[confinementLabel];
  if (found !== fingerprint) {
    const problem = found
      ? `The sandbox ${name} was started with other options. Use those, or end it with "docker rm -f ${name}"`
      : `The container ${name} is not a Terno sandbox. Leave it be`;
    throw new TernoError('configuration', `${problem}, or choose another name with the sandbox option name.`);
  }
  const container = docker.getContainer(Id);
  if (State.Status === 'exited') notice(`The sandbox ${name} had stopped, so its variables and files are gone.`);
  if (!State.Running) {
    await container.start().catch(async (error: unknown) => {
      if (statusOf(error) === 304) return;
      // One that never ran holds nothing, and would block the corrected options.
      if (State.Status === 'created') await container.remove({ v: true }).catch(() => {});
      throw error;
    });
  }
  const streams = { AttachStdin: true, AttachStdout: true, AttachStderr: true };
  const relay = await container.exec({ ...streams, Cmd: [python, ...(await relayArguments(socket))] });
  return kernelConnection(docker, await relay.start({ hijack: true, stdin: true }));
}

/** While another process is creating the container, its name is taken but it can't be found yet. */
async function inspect(container: Docker.Container): Promise<Docker.ContainerInspectInfo> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await container.inspect();
    } catch (error) {
      if (statusOf(error) !== 404 || attempt === 200) throw error;
      await sleep(100);
    }
  }
}
