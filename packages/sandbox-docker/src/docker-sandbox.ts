import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type SandboxContext, TernoError } from '@terno/protocol';
import {
  describeSize,
  type KernelConnection,
  type KernelSandbox,
  kernelSandbox,
  ProjectCovers,
  projectSentence,
} from '@terno/sandbox-kit';
import { connect, findEngine, socketOf } from './client.js';
import { confinement, warnOfLooseLimits } from './confinement.js';
import { type DockerEngine, dockerEngines } from './engines.js';
import { ensureImage } from './image.js';
import { joinPersistent } from './persistent-container.js';
import { readSettings, type Settings } from './settings.js';
import { removeOrphans, startTemporary } from './temporary-container.js';

/**
 * Runs code in one container, which starts on first use.
 * Options: `image`, `python`, `memory`, `cpus`, `processes`, `disk`, `project`, `persist`, `name`, `host`.
 */
export async function dockerSandbox(
  options: Record<string, string> = {},
  context: SandboxContext = { workdir: '.' },
): Promise<KernelSandbox> {
  const settings = await readSettings(options, context);
  const engine = await findEngine(settings.host ? [{ host: settings.host }] : await dockerEngines(), context.signal);
  if (settings.project && !socketOf(engine))
    throw new TernoError('configuration', "A remote Docker engine can't see the project. Turn the option project off.");

  const covers = settings.project ? new ProjectCovers(settings.workdir, context.onNotice) : undefined;
  return kernelSandbox({
    // A container that persists is not ours to restart.
    whyRestart: settings.persist ? undefined : covers?.whyRestart.bind(covers),
    isolation: 'container',
    description: [
      `The image is ${settings.image}. There is no network, so packages cannot be installed.`,
      'Only /work (the working folder) and /tmp are writable.',
      settings.project ? projectSentence : "The user's files are not visible.",
      `Limits: ${describeSize(settings.memory)} of memory, ${describeSize(settings.disk)} in /work.`,
    ].join(' '),
    start: (signal) =>
      start(engine, settings, covers, signal, (message) => context.onNotice?.(message)).catch((cause: unknown) => {
        if (cause instanceof TernoError) throw cause;
        const advice = `Check that the engine runs, and that ${settings.image} has ${settings.python}.`;
        const message = `Docker can't start the sandbox: ${messageOf(cause).trim()}. ${advice}`;
        throw new TernoError('sandbox_unavailable', message, { cause });
      }),
  });
}

async function start(
  engine: DockerEngine,
  settings: Settings,
  covers: ProjectCovers | undefined,
  signal: AbortSignal,
  notice: (message: string) => void,
): Promise<KernelConnection> {
  const docker = await connect(engine);
  await Promise.all([
    ensureImage(docker, settings.image, signal, notice),
    removeOrphans(docker),
    warnOfLooseLimits(docker, notice),
  ]);
  throwIfAborted(signal);
  const kernel = { folder: '/work', commandFolder: settings.project ? '/project' : undefined };
  const confined = confinement(settings, await covers?.find());
  return settings.persist
    ? joinPersistent(docker, confined, kernel, settings, notice)
    : startTemporary(docker, confined, kernel);
}
