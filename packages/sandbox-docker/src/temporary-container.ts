import { randomBytes } from 'node:crypto';
import { readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { sleep } from '@terno/internal/abort';
import { type KernelConnection, type KernelSettings, kernelArguments } from '@terno/sandbox-kit';
import type Docker from 'dockerode';
import { kernelConnection } from './attachment.js';
import { statusOf } from './client.js';

const machineLabel = 'terno.sandbox.machine';
const ownerLabel = 'terno.sandbox.pid';

/** A container that ends, and is removed by the engine, when our connection to it closes for any reason. */
export async function startTemporary(
  docker: Docker,
  confinement: Docker.ContainerCreateOptions,
  kernel: KernelSettings,
): Promise<KernelConnection> {
  const container = await docker.createContainer({
    ...confinement,
    name: `terno-session-${randomBytes(6).toString('hex')}`,
    Cmd: await kernelArguments(kernel),
    Labels: { [machineLabel]: await thisMachine(), [ownerLabel]: String(process.pid) },
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    HostConfig: { ...confinement.HostConfig, AutoRemove: true },
  });
  let connection: KernelConnection | undefined;
  try {
    const stream = await container.attach({ stream: true, hijack: true, stdin: true, stdout: true, stderr: true });
    connection = kernelConnection(docker, stream, () => remove(container));
    await container.start();
    return connection;
  } catch (error) {
    await (connection ? connection.close() : remove(container));
    throw error;
  }
}

/** Removes what killed processes left: a container that was created but never started, or one that hung. */
export async function removeOrphans(docker: Docker): Promise<void> {
  const filters = { label: [`${machineLabel}=${await thisMachine()}`] };
  const containers = await docker.listContainers({ all: true, filters });
  const orphans = containers.filter(({ Labels }) => hasEnded(Number(Labels[ownerLabel])));
  await Promise.all(orphans.map(({ Id }) => remove(docker.getContainer(Id))));
}

/** Never throws: what an unreachable engine keeps is an orphan for the next start. */
async function remove(container: Docker.Container): Promise<void> {
  for (let attempt = 0; attempt < 200; attempt++) {
    const status = await container.remove({ force: true, v: true }).then(() => 204, statusOf);
    // 409: the engine is removing it already.
    if (status !== 409) return;
    await sleep(50);
  }
}

/** Where our process ids mean something. One engine may serve several machines, and other containers. */
async function thisMachine(): Promise<string> {
  return `${hostname()} ${await readlink('/proc/self/ns/pid').catch(() => '')}`;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
