import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { importOptional } from '@terno/internal/modules/optional-import';
import { spawnGroup } from '@terno/internal/process/process-group';
import { messageOf, tailOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { RuntimeOptions } from './options.js';

/** `model` is for `local`, and `embedder` for `localEmbedder`. */
export type RuntimeName = 'model' | 'embedder';

// Both are pinned. Later ONNX runtimes (1.31, for one) send usage data to their maker unless told not to.
const RUNTIMES = {
  model: { name: 'node-llama-cpp', version: '3.21.1', purpose: 'The local model' },
  embedder: { name: 'onnxruntime-node', version: '1.24.3', purpose: 'The local embedder' },
} as const;

/** Whether the runtime is installed, beside this package or in `runtimeDir`. It loads nothing. */
export function hasRuntime(runtime: RuntimeName, options: RuntimeOptions = {}): boolean {
  return entryBesideUs(runtime) !== undefined || entryInFolder(runtime, options) !== undefined;
}

/** Installs a runtime under `runtimeDir` with npm, running no install script. It appears whole or not at all. */
export async function installRuntime(
  runtime: RuntimeName,
  options: { runtimeDir: string; signal?: AbortSignal },
): Promise<void> {
  if (entryInFolder(runtime, options)) return;
  const { name, version } = RUNTIMES[runtime];
  let staging: string | undefined;
  try {
    await mkdir(options.runtimeDir, { recursive: true });
    staging = await mkdtemp(join(options.runtimeDir, '.installing-'));
    await writeFile(
      join(staging, 'package.json'),
      JSON.stringify({ private: true, dependencies: { [name]: version } }),
    );
    await runNpmInstall(staging, options.signal);
    await rename(staging, folderOf(runtime, options.runtimeDir));
  } catch (cause) {
    throwIfAborted(options.signal);
    // Another process may have finished first.
    if (entryInFolder(runtime, options)) return;
    throw new TernoError(
      'missing_dependency',
      `Can't install ${name} in ${options.runtimeDir}: ${messageOf(cause)}\nTo install it yourself, run: npm install ${installArguments(runtime)}`,
      { cause },
    );
  } finally {
    if (staging) await rm(staging, { recursive: true, force: true });
  }
}

/** @internal */
export function loadModelRuntime(options: RuntimeOptions): Promise<typeof import('node-llama-cpp')> {
  return load('model', options, () => import('node-llama-cpp'));
}

/** @internal */
export async function loadEmbedderRuntime(options: RuntimeOptions): Promise<typeof import('onnxruntime-node')> {
  return load('embedder', options, () => import('onnxruntime-node'));
}

function load<Module>(runtime: RuntimeName, options: RuntimeOptions, beside: () => Promise<Module>): Promise<Module> {
  const entry = entryBesideUs(runtime) ? undefined : entryInFolder(runtime, options);
  return importOptional(entry ? (): Promise<Module> => import(pathToFileURL(entry).href) : beside, {
    install: installArguments(runtime),
    purpose: RUNTIMES[runtime].purpose,
  });
}

/** The binaries are in the packages; their scripts only fetch extras from outside the registry. */
function installArguments(runtime: RuntimeName): string {
  return `--ignore-scripts ${RUNTIMES[runtime].name}@${RUNTIMES[runtime].version}`;
}

function folderOf(runtime: RuntimeName, runtimeDir: string): string {
  return resolve(runtimeDir, `${RUNTIMES[runtime].name}-${RUNTIMES[runtime].version}`);
}

function entryBesideUs(runtime: RuntimeName): string | undefined {
  return entryFrom(import.meta.url, runtime);
}

function entryInFolder(runtime: RuntimeName, { runtimeDir }: RuntimeOptions): string | undefined {
  if (runtimeDir === undefined) return undefined;
  const manifest = join(folderOf(runtime, runtimeDir), 'package.json');
  return existsSync(manifest) ? entryFrom(manifest, runtime) : undefined;
}

function entryFrom(origin: string, runtime: RuntimeName): string | undefined {
  try {
    return createRequire(origin).resolve(RUNTIMES[runtime].name);
  } catch {
    return undefined;
  }
}

async function runNpmInstall(cwd: string, signal: AbortSignal | undefined): Promise<void> {
  throwIfAborted(signal);
  const npm = spawnGroup(
    'npm',
    ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--global=false', '--prefix=.'],
    {
      cwd,
      stdio: ['ignore', 'ignore', 'pipe'],
      shell: process.platform === 'win32',
    },
  );
  let errors = '';
  npm.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    errors = tailOf(errors + text, 1000);
  });
  const release = onAbort(signal, () => void npm.end());
  try {
    const [status] = await once(npm.child, 'close');
    if (status !== 0) throw new Error(errors.trim() || `npm ended with status ${status}.`);
  } finally {
    release();
    await npm.end();
  }
}
