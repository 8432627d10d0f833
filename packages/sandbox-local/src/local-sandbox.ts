import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { findProgram } from '@terno/internal/process/find-program';
import { type SandboxContext, TernoError } from '@terno/protocol';
import {
  type KernelConnection,
  type KernelSandbox,
  kernelArguments,
  kernelSandbox,
  optionTypes,
  parseSandboxOptions,
  spawnKernel,
} from '@terno/sandbox-kit';

/** What Python and its version managers need. Keys stay out of the environment, though the code could go and find them. */
const inherited =
  /^(PATH|HOME|USER|LOGNAME|TMPDIR|TZ|LANG|LC_[A-Z]+|VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|PYENV_(ROOT|VERSION)|LD_LIBRARY_PATH)$/;

/** Runs code as the current user, in a temporary folder, with no isolation. Options: `python`, `project`. */
export async function localSandbox(
  options: Record<string, string> = {},
  context: SandboxContext = { workdir: '.' },
): Promise<KernelSandbox> {
  const shape = { python: optionTypes.text().default('python3'), project: optionTypes.flag() };
  const settings = parseSandboxOptions('local', shape, options);
  const workdir = resolve(context.workdir);
  if (process.platform === 'win32')
    throw new TernoError('sandbox_unavailable', 'The local sandbox does not run on Windows. Use Docker or WSL.');
  const python = await findProgram(settings.python.includes('/') ? resolve(workdir, settings.python) : settings.python);
  if (!python) {
    const advice = 'Install Python 3.8 or later, or name it with the sandbox option python.';
    throw new TernoError('sandbox_unavailable', `${settings.python} was not found. ${advice}`);
  }
  const project = settings.project ? ` The project is at ${workdir}; shell commands start there.` : '';
  return kernelSandbox({
    isolation: 'none',
    description: `The code starts in a temporary folder.${project}`,
    start: () => start(python, settings.project ? workdir : undefined),
  });
}

async function start(python: string, commandFolder: string | undefined): Promise<KernelConnection> {
  const folder = await mkdtemp(join(tmpdir(), 'terno-sandbox-'));
  const removeFolder = (): Promise<void> => rm(folder, { recursive: true, force: true });
  try {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => inherited.test(name)));
    const args = await kernelArguments({ temporaryFolder: folder, commandFolder });
    const kernel = await spawnKernel(python, args, { cwd: folder, env });
    return { ...kernel, close: () => kernel.close().finally(removeFolder) };
  } catch (error) {
    await removeFolder();
    throw error;
  }
}
