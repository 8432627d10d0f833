import { messageOf } from '@terno/internal/text';
import { type SandboxFactory, TernoError } from '@terno/protocol';
import { didYouMean, path } from '../config/values.js';
import { isModulePath, locateModule } from '../modules.js';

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
  const isShort = /^\w[\w-]*$/.test(specifier);
  const packages = isShort ? [`@terno/sandbox-${specifier}`, `terno-sandbox-${specifier}`, specifier] : [specifier];
  const url = await locateModule(specifier, workdir, packages).catch((cause: unknown) => {
    throw new TernoError('configuration', `Can't use the sandbox ${specifier}: ${messageOf(cause)}`, { cause });
  });
  if (url) return url;
  if (isModulePath(specifier))
    throw new TernoError('configuration', `There is no sandbox module at ${path(specifier, workdir)}. Check the path.`);
  const known = [...BUILT_IN.keys(), 'none'];
  // A misspelt name gets no install command: a stranger may own that package.
  const advice = didYouMean(specifier, known) || ` Choose ${known.join(', ')}, or a package that is installed here.`;
  const searched = `${packages.join(', ')} from ${workdir}`;
  throw new TernoError('configuration', `There is no sandbox "${specifier}".${advice} (Looked for ${searched}.)`);
}
