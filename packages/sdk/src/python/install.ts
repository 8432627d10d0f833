import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { findProgram } from '@terno/internal/process/find-program';
import { messageOf, tailOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Config } from '../config/load-config.js';
import { runProgram } from '../extensions/run-program.js';
import { ownEnvironment } from './environments.js';

const DEFAULT_PACKAGES = ['pandas', 'matplotlib', 'openpyxl'];
const TIMEOUT_S = 1800;

export interface InstallPythonOptions {
  /** As pip takes them. Default: pandas, matplotlib and openpyxl. */
  packages?: readonly string[];
  signal?: AbortSignal;
  onNotice?(message: string): void;
}

/** Installs packages with pip into Terno's own virtual environment, which bubblewrap and `local` use where a project has none. */
export async function installPython(
  config: Config,
  { packages: given = [], signal = new AbortController().signal, onNotice }: InstallPythonOptions = {},
): Promise<{ place: string; packages: string[] }> {
  const packages = [...(given.length > 0 ? given : DEFAULT_PACKAGES)];
  const option = packages.find((name) => name.startsWith('-'));
  if (option) throw new TernoError('invalid_input', `${option} is not a package. Give pip's options in its variables.`);
  const env = await config.variables();
  const canUse = config.settings.sandbox.toLowerCase() === 'local' || (await findProgram('bwrap', env.PATH));
  if (!canUse) {
    const dockerfile = `FROM python:3.13-slim\\nRUN pip install ${packages.join(' ')}`;
    throw new TernoError(
      'configuration',
      `A container can't use this machine's Python. On Linux, install bubblewrap and try again. With Docker, run: printf '${dockerfile}' | docker build -t terno-python - and then set TERNO_SANDBOX_IMAGE=terno-python.`,
    );
  }
  const run = async (program: string, args: string[], problem: string): Promise<void> => {
    // Isolated from the working folder, where a project could have its own `pip` or `venv`.
    const { code, stdout, stderr } = await runProgram(program, ['-I', '-m', ...args], {
      cwd: '/',
      env,
      timeoutS: TIMEOUT_S,
      signal,
    }).catch((error: unknown) => ({ code: 1, stdout: '', stderr: messageOf(error) }));
    throwIfAborted(signal);
    if (code !== 0) throw new TernoError('configuration', `${problem}\n${tailOf((stderr || stdout).trim(), 1500)}`);
  };

  const place = ownEnvironment(config);
  const python = join(place, 'bin', 'python');
  if (!existsSync(python) || !existsSync(join(place, 'bin', 'pip'))) {
    await rm(place, { recursive: true, force: true });
    const base = await findProgram('python3', `/usr/local/bin:/usr/bin:${env.PATH ?? ''}`);
    if (!base) throw new TernoError('configuration', 'There is no python3 on this machine. Install it first.');
    await run(base, ['venv', place], "Python can't make a virtual environment. On Debian, install python3-venv.");
  }
  onNotice?.(`Installing ${packages.join(', ')} with pip.`);
  await run(python, ['pip', 'install', '--quiet', '--no-input', ...packages], 'pip could not install them.');
  return { place, packages };
}
