import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '@terno/internal/text';
import { type SandboxFactory, TernoError } from '@terno/protocol';
import { parseJsonFile, readConfigFile, type TextFile } from '../config/files.js';
import { didYouMean, path } from '../config/values.js';

interface BuiltIn {
  load(): Promise<{ default: SandboxFactory }>;
  options: readonly string[];
}

const limits = ['memory', 'disk', 'processes'];

/** Strongest first. They come from our own installation, so that a project's `node_modules` can't stand in for them. */
export const BUILT_IN: ReadonlyMap<string, BuiltIn> = new Map([
  [
    'docker',
    {
      load: () => import('@terno/sandbox-docker'),
      options: ['python', 'project', ...limits, 'cpus', 'image', 'persist', 'name', 'host'],
    },
  ],
  ['bubblewrap', { load: () => import('@terno/sandbox-bubblewrap'), options: ['python', 'project', ...limits] }],
  ['local', { load: () => import('@terno/sandbox-local'), options: ['python', 'project'] }],
]);

/** Finds what `--sandbox` names: a built-in, a short name, or a package or path with an optional `:export`. */
export async function loadSandboxFactory(name: string, workdir: string): Promise<SandboxFactory> {
  const builtIn = BUILT_IN.get(name);
  if (builtIn) return (await builtIn.load()).default;

  const [, specifier = name, exported = 'default'] = /^(.+):([A-Za-z_$][\w$]*)$/.exec(name) ?? [];
  const url = await locate(specifier, workdir);
  const module: Record<string, unknown> = await import(url).catch((cause: unknown) => {
    throw new TernoError('configuration', `The sandbox ${specifier} failed to load: ${messageOf(cause)}`, { cause });
  });
  // CommonJS, which TypeScript often compiles to, has its exports under `default`.
  const factory = typeof module[exported] === 'function' ? module[exported] : Object(module.default)[exported];
  if (typeof factory !== 'function') {
    const problem = `The sandbox ${specifier} exports no function as "${exported}"`;
    const others = Object.keys(module).filter((key) => typeof module[key] === 'function');
    const advice = others[0] ? `Did you mean ${specifier}:${others[0]}?` : 'Export (options, context) => Sandbox.';
    throw new TernoError('configuration', `${problem}. ${advice}`);
  }
  const isClass = /^class\b/.test(Function.prototype.toString.call(factory));
  return isClass ? (...args) => Reflect.construct(factory, args) : (factory as SandboxFactory);
}

async function locate(specifier: string, workdir: string): Promise<string> {
  if (specifier.startsWith('file:')) return specifier;
  const file = path(specifier, workdir);
  if (/\.[cm]?[jt]s$/.test(specifier) && existsSync(file)) return pathToFileURL(file).href;
  const isPath = /^[.~]/.test(specifier) || isAbsolute(specifier);
  const isShort = /^\w[\w-]*$/.test(specifier);
  const manifest = isPath ? await readConfigFile(join(file, 'package.json')) : undefined;
  const packages = isShort ? [`@terno/sandbox-${specifier}`, `terno-sandbox-${specifier}`, specifier] : [specifier];

  const { moduleResolve } = await import('import-meta-resolve');
  const from = pathToFileURL(manifest?.path ?? join(workdir, 'package.json'));
  for (const candidate of isPath ? [manifest ? await entryOf(manifest) : pathToFileURL(file).href] : packages) {
    try {
      return moduleResolve(candidate, from, new Set(['node', 'import'])).href;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND')
        throw new TernoError('configuration', `Can't use the sandbox ${specifier}: ${messageOf(cause)}`, { cause });
    }
  }
  if (isPath) throw new TernoError('configuration', `There is no sandbox module at ${file}. Check the path.`);
  const known = [...BUILT_IN.keys(), 'none'];
  // A misspelt name gets no install command: a stranger may own that package.
  const advice = didYouMean(specifier, known) || ` Choose ${known.join(', ')}, or a package that is installed here.`;
  const searched = `${packages.join(', ')} from ${workdir}`;
  throw new TernoError('configuration', `There is no sandbox "${specifier}".${advice} (Looked for ${searched}.)`);
}

/** What a package would import to get itself, for one that is named by its folder. */
async function entryOf(manifest: TextFile): Promise<string> {
  const { name, exports, main = 'index.js' } = await parseJsonFile(manifest);
  return exports && typeof name === 'string' ? name : `./${main}`;
}
