import { existsSync } from 'node:fs';
import { findProgram } from '@terno/internal/process/find-program';
import { messageOf } from '@terno/internal/text';
import { type NoticeLevel, type Sandbox, type SandboxContext, TernoError } from '@terno/protocol';
import type { UserSandboxOptions } from '@terno/tools';
import type { Config } from '../config/load-config.js';
import { path } from '../config/values.js';
import { type SandboxDefaults, withDefaults } from '../python/defaults.js';
import { BUILT_IN, loadSandboxFactory } from './sandbox-modules.js';
import { type ConfirmUnisolated, mayRunUnisolated } from './unisolated.js';

const ISOLATING = ['docker', 'bubblewrap'];

/** Each replaces the setting of the same meaning. */
export interface SandboxFeatureOptions extends UserSandboxOptions {
  /** `docker`, `bubblewrap`, `local`, `none`, or a package or path. */
  name?: string;
  /** Given to that sandbox, over those from the settings. */
  options?: Record<string, string>;
  /** What to try when it is unavailable: names with commas between, or `none`. */
  fallback?: string;
  /** Lets the code read the working folder. Default: where that shows it nothing that other guards keep back. */
  project?: boolean;
  /** Runs the `bash` tool in the sandbox too. */
  bash?: boolean;
  /** Asked when no sandbox that isolates is available and no `fallback` is set. The answer is kept. */
  confirmUnisolated?: ConfirmUnisolated;
}

export interface Selection {
  /** Absent when sandboxes are off, or when none is available. */
  chosen?: {
    name: string;
    sandbox: Sandbox;
    makeFor(user: string): Promise<Sandbox>;
    /** A user's sandbox has it only when that was asked for. */
    hasProjectByDefault: boolean;
  };
  /** Why each sandbox before it was passed over, as a sentence. */
  reasons: string[];
  /** The options that the chosen sandbox could not honour. */
  ignored: string[];
}

const canonical = (name: string): string =>
  BUILT_IN.has(name.toLowerCase()) || name.toLowerCase() === 'none' ? name.toLowerCase() : name;

export interface SelectionContext {
  signal?: AbortSignal;
  notice?: (message: string, level: NoticeLevel) => void;
  /** Options for the built-in sandboxes where the user gave none. They are dropped if they don't work. */
  defaults?: SandboxDefaults;
}

/** Makes the first sandbox that is available. The built-in ones are only probed here; they start on first use. */
export async function selectSandbox(
  config: Config,
  given: SandboxFeatureOptions,
  { signal, notice, defaults = {} }: SelectionContext,
): Promise<Selection> {
  const first = canonical(given.name ?? config.settings.sandbox);
  const reasons: string[] = [];
  if (first === 'none') return { reasons, ignored: [] };

  const fallback = given.fallback ?? config.settings.sandboxFallback;
  const order = new Set([first, ...fallbacks(first, fallback)]);
  if (defaults.python && order.has('bubblewrap') && isUnset(config, given)) {
    // A container can't use this machine's Python.
    const context = { signal, notice, defaults };
    const selection = await selectSandbox(config, { ...given, name: 'bubblewrap', fallback: 'none' }, context);
    if (selection.chosen) return selection;
  }
  for (const name of order) {
    const unchosen = name === 'local' && name !== first && fallback === undefined;
    if (unchosen && !(await mayRunUnisolated(config, reasons, given.confirmUnisolated))) break;
    const { options, ignored } = await optionsFor(name, first, config, given);
    const context = { workdir: config.workdir, signal, onNotice: (message: string) => notice?.(message, 'info') };
    const folder =
      name === first ? (given.name ? config.workdir : config.folderOf('sandbox')) : config.folderOf('sandboxFallback');
    try {
      // The project may hold other users' files.
      const makeFor = (user: string): Promise<Sandbox> =>
        withDefaults(name, options, { python: defaults.python }, (all) =>
          make(name, folder, all, { ...context, user }),
        );
      const sandbox = await withDefaults(name, options, defaults, (all) => make(name, folder, all, context), notice);
      const hasProjectByDefault = defaults.project === true && options.project === undefined;
      return { chosen: { name, sandbox, makeFor, hasProjectByDefault }, reasons, ignored };
    } catch (error) {
      // By its code alone, so that a one-file sandbox need not import our error class.
      if ((error as { code?: unknown } | undefined)?.code !== 'sandbox_unavailable') {
        if (error instanceof TernoError) throw error;
        throw new TernoError('configuration', `The sandbox ${name} failed: ${messageOf(error)}`, { cause: error });
      }
      const reason = messageOf(error).replace(/\s+/g, ' ').trim().replace(/\.?$/, '.');
      reasons.push(BUILT_IN.has(name) ? reason : `${name}: ${reason}`);
    }
  }
  return { reasons, ignored: [] };
}

/** Whether the user has said nothing of which sandbox to use, or of Docker. */
function isUnset(config: Config, given: SandboxFeatureOptions): boolean {
  const { sandboxImage, sandboxOptions, sandboxPersist, sandboxContainerName } = config.settings;
  const isDefault = config.report().find(({ name }) => name === 'sandbox')?.source === 'default';
  const hasOptions = Object.keys({ ...sandboxOptions, ...given.options }).length > 0;
  return isDefault && !hasOptions && !(given.name || sandboxImage || sandboxPersist || sandboxContainerName);
}

/** By default every sandbox that isolates is tried, whichever was asked for, and then `local` if the user agrees. */
function fallbacks(first: string, setting: string | undefined): string[] {
  if (setting === undefined) return first === 'local' ? [] : [...ISOLATING, 'local'];
  const names = setting.split(',').map((name) => canonical(name.trim()));
  return names.slice(0, names.includes('none') ? names.indexOf('none') : undefined).filter(Boolean);
}

async function optionsFor(
  name: string,
  first: string,
  config: Config,
  given: SandboxFeatureOptions,
): Promise<{ options: Record<string, string>; ignored: string[] }> {
  const { sandboxOptions, sandboxImage, sandboxPersist, sandboxContainerName, sandboxProject } = config.settings;
  const builtIn = BUILT_IN.get(name);
  // Options are written for the first choice. Only the built-in sandboxes agree on what they mean.
  const shared = name === first || (builtIn && BUILT_IN.has(first));
  const written: Record<string, string> = shared ? { ...sandboxOptions, ...given.options } : {};
  const dropped: string[] = [];
  if (builtIn && written.python !== undefined && (name !== 'docker' || name !== first)) {
    const folder = given.options?.python ? config.workdir : config.folderOf('sandboxOptions');
    const onHost = name === 'docker' ? undefined : await hostProgram(written.python, folder);
    if (onHost) written.python = onHost;
    // An image's interpreter is not the host's, nor the other way round.
    else if (name !== first && (name === 'docker' || first === 'docker')) {
      delete written.python;
      dropped.push('python');
    }
  }
  const project: Record<string, string> = (given.project ?? sandboxProject) ? { project: 'true' } : {};
  if (!builtIn) return { options: { ...project, ...written }, ignored: [] };

  const { DOCKER_HOST } = await config.variables();
  const settings = {
    image: sandboxImage,
    persist: sandboxPersist ? 'true' : undefined,
    name: sandboxContainerName,
    // The sandbox reads the process's own variables by itself, certificates included.
    host: name === 'docker' && DOCKER_HOST !== process.env.DOCKER_HOST ? DOCKER_HOST : undefined,
  };
  const all = Object.entries({ ...settings, ...project, ...written }).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, value] as const],
  );
  // A name that no built-in knows stays in, to be refused as the mistake that it is.
  const belongsElsewhere = (key: string): boolean =>
    !builtIn.options.includes(key) && [...BUILT_IN.values()].some(({ options }) => options.includes(key));
  return {
    options: Object.fromEntries(all.filter(([key]) => !belongsElsewhere(key))),
    ignored: [...dropped, ...all.map(([key]) => key).filter(belongsElsewhere)],
  };
}

async function hostProgram(name: string, folder: string): Promise<string | undefined> {
  if (!name.includes('/')) return (await findProgram(name)) && name;
  return [path(name, folder)].find(existsSync);
}

async function make(
  name: string,
  folder: string,
  options: Record<string, string>,
  context: SandboxContext,
): Promise<Sandbox> {
  const sandbox = await (await loadSandboxFactory(name, folder))(options, context);
  if (typeof sandbox?.runPython === 'function' && typeof sandbox.isolation === 'string') return sandbox;
  await sandbox?.close?.();
  throw new TernoError('configuration', `The sandbox ${name} must return an object with isolation and runPython.`);
}
