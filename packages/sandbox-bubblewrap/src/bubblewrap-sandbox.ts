import { execFile } from 'node:child_process';
import { release } from 'node:os';
import { dirname, resolve } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { findProgram } from '@terno/internal/process/find-program';
import { type SandboxContext, TernoError } from '@terno/protocol';
import {
  describeSize,
  isClosed,
  type KernelSandbox,
  kernelArguments,
  kernelSandbox,
  optionTypes,
  ProjectCovers,
  parseSandboxOptions,
  projectFolder,
  projectSentence,
  spawnKernel,
} from '@terno/sandbox-kit';
import { installationOf } from './installation.js';
import { isRoot, type Launcher, launcherFor } from './launcher.js';
import { layoutArguments } from './layout.js';

const systemPath = '/usr/local/bin:/usr/bin:/bin';
const frozenSentence = 'The files at its top level stay as they were at your first call.';

/** Runs code in Linux namespaces. Options: `python`, `project`, `memory`, `disk`, `processes`. */
export async function bubblewrapSandbox(
  options: Record<string, string> = {},
  context: SandboxContext = { workdir: '.' },
): Promise<KernelSandbox> {
  const { text, flag, memory, disk, processes } = optionTypes;
  const shape = {
    python: text().default('python3'),
    project: flag(),
    memory: memory().default(2 * 1024 ** 3),
    disk: disk(),
    processes: processes(),
  };
  const settings = parseSandboxOptions('bubblewrap', shape, options);
  if (process.platform !== 'linux') throw unavailable('bubblewrap needs Linux.');
  const bwrap = await findProgram('bwrap');
  if (!bwrap) throw unavailable('bubblewrap is not installed (apt install bubblewrap).');
  const wanted = settings.python.includes('/') ? resolve(context.workdir, settings.python) : settings.python;
  const python = await findProgram(wanted, systemPath);
  // A mistake in the options is not `sandbox_unavailable`, which would trade it for less isolation.
  if (!python && options.python)
    throw new TernoError('configuration', `The sandbox's Python, ${wanted}, was not found.`);
  if (!python) throw unavailable('bubblewrap found no python3 in /usr. Name one with the sandbox option python.');

  const folder = settings.project ? await projectFolder(context.workdir) : undefined;
  const layout = { python: await installationOf(python), diskBytes: settings.disk };
  const launcher = (): Promise<Launcher> => launcherFor(bwrap, [...layout.python.folders, ...(folder ? [folder] : [])]);
  // The probe runs none of the model's code, so the search for what to hide waits for the first call.
  const unsearched = folder === undefined ? undefined : { folder, hiddenFiles: [], hiddenFolders: [] };
  const trial = await layoutArguments({ ...layout, project: unsearched });
  const complaint = await probe(await launcher(), trial, python, context.signal);
  if (complaint) throw await diagnose(bwrap, complaint, context.signal);

  // Before Linux 5.14 this limit counted all of the user's processes, not the sandbox's.
  const capsProcesses = release().localeCompare('5.14', 'en', { numeric: true }) >= 0;
  const covers = folder === undefined ? undefined : new ProjectCovers(folder, context.onNotice);
  return kernelSandbox({
    isolation: 'namespace',
    description: [
      'There is no network, so packages cannot be installed. Only /work (the working folder) and /tmp are writable.',
      settings.project ? projectSentence : "The user's files are not visible.",
      ...(folder && (await isClosed(folder)) ? [frozenSentence] : []),
      `Limits: ${describeSize(settings.memory)} of memory a process, ${describeSize(settings.disk)} in /work.`,
    ].join(' '),
    whyRestart: covers?.whyRestart.bind(covers),
    async start() {
      const kernel = await kernelArguments({
        memoryBytes: settings.memory,
        processes: capsProcesses ? settings.processes : undefined,
        commandFolder: settings.project ? '/project' : undefined,
      });
      // Each thread of a numeric library reserves address space, which is what the memory limit counts.
      const frugal = { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MALLOC_ARENA_MAX: '2' };
      const env = { PATH: `${dirname(python)}:${systemPath}`, HOME: '/tmp', LANG: 'C.UTF-8', ...frugal };
      const project = await covers?.find();
      const { program, args, options } = await launcher();
      const own = await layoutArguments({ ...layout, project });
      return spawnKernel(program, [...args, ...own, '--', python, ...kernel], { ...options, env });
    },
  });
}

function unavailable(message: string): TernoError {
  return new TernoError('sandbox_unavailable', message);
}

/** Builds the sandbox around a program that ends at once. Returns what went wrong, if anything did. */
async function probe(
  launcher: Launcher,
  layout: string[],
  program: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const complaint = await new Promise<string | undefined>((settle) => {
    const options = { ...launcher.options, env: {}, signal, timeout: 20_000 };
    execFile(
      launcher.program,
      [...launcher.args, ...layout, '--', program, '--version'],
      options,
      (error, _, stderr) => {
        settle(
          error ? stderr.trim().replace(/^bwrap: /, '') || `it ended with ${error.code ?? error.signal}` : undefined,
        );
      },
    );
  });
  throwIfAborted(signal);
  return complaint;
}

async function diagnose(bwrap: string, complaint: string, signal?: AbortSignal): Promise<TernoError> {
  if (complaint.includes('Unknown option')) return unavailable('bubblewrap is too old: 0.8 or later is needed.');
  const plain = await layoutArguments({ diskBytes: 4096 });
  if (await probe(await launcherFor(bwrap, []), plain, '/usr/bin/env', signal))
    return unavailable(`bubblewrap can't make namespaces here (${complaint}). Allow unprivileged user namespaces.`);
  const reader = isRoot() ? 'the user nobody, as whom it runs when started by root' : 'you';
  const advice = `The project and Python must be readable by ${reader}.`;
  return new TernoError('configuration', `bubblewrap can't set up the sandbox (${complaint}). ${advice}`);
}
