import { type Plugin, type Sandbox, TernoError } from '@terno/protocol';
import { python, withUserSandboxes } from '@terno/tools';
import type { Config } from '../config/load-config.js';
import type { Findings } from '../doctor.js';
import type { CreateAgentOptions } from '../options.js';
import { sandboxDefaults } from '../python/defaults.js';
import { missingPackageAdvice } from '../python/missing-package.js';
import { describedWithoutProject } from '../python/user-description.js';
import { undoDirOf } from './conversations.js';
import type { Assembly, Feature } from './feature.js';
import { type SandboxFeatureOptions, type Selection, selectSandbox } from './sandbox-selection.js';

const fix = 'Start Docker, or on Linux install bubblewrap and python3.';

export const sandboxFeature: Feature = { name: 'sandbox', setup, check };

async function setup({ config, options, features, notice, onClose }: Assembly): Promise<Plugin[]> {
  const given = options.sandbox;
  if (given === false) return [];
  if (isSandbox(given)) features.sandbox = given;
  else if (typeof given === 'function') {
    const sandbox = withUserSandboxes(await given(), given);
    onClose(() => sandbox.close?.());
    features.sandbox = sandbox;
  } else {
    const lifetime = new AbortController();
    onClose(() => lifetime.abort());
    const defaults = await sandboxDefaults(config, options);
    const selection = await selectSandbox(config, optionsOf(given), { signal: lifetime.signal, notice, defaults });
    const { chosen } = selection;
    const sandbox = chosen && withUserSandboxes(chosen.sandbox, chosen.makeFor, optionsOf(given));
    onClose(() => sandbox?.close?.());
    features.sandbox = sandbox;
    const line = departure(selection);
    const weaker = !sandbox || sandbox.isolation === 'none' || selection.ignored.length > 0;
    if (line) notice(line, weaker ? 'warning' : 'info');
    if (chosen?.hasProjectByDefault) return [describedWithoutProject];
  }
  return [];
}

export const pythonFeature: Feature = { name: 'python', setup: setupPython };

async function setupPython({ config, options, features: { sandbox } }: Assembly): Promise<Plugin[]> {
  if (!sandbox) return [];
  const tools = python({ sandbox, workdir: config.workdir, undoDir: undoDirOf({ config, options }) });
  return options.coding === false ? [tools] : [tools, missingPackageAdvice];
}

/** The sandbox that `bash` runs in, if it was asked to. Commands never move to the host for want of one. */
export function sandboxForBash({
  config,
  options,
  features: { sandbox },
}: Pick<Assembly, 'config' | 'options' | 'features'>): Sandbox | undefined {
  if (!(optionsOf(options.sandbox).bash ?? config.settings.sandboxBash)) return undefined;
  if (sandbox && sandbox.isolation !== 'none') return sandbox;
  const problem = 'bash is set to run in the sandbox, but no sandbox that isolates is in use.';
  throw new TernoError('configuration', `${problem} ${fix} Or set TERNO_SANDBOX_BASH=false.`);
}

async function check(config: Config, signal: AbortSignal = new AbortController().signal): Promise<Findings> {
  const selection = await selectSandbox(config, {}, { signal, defaults: await sandboxDefaults(config, {}) });
  const { chosen } = selection;
  const message = departure(selection);
  if (!chosen)
    return [message ? { status: 'error', message, fix } : { status: 'off', message: 'TERNO_SANDBOX is none.' }];
  await chosen.sandbox.close?.();
  const { isolation } = chosen.sandbox;
  if (isolation === 'none')
    return [{ status: 'warning', message: message ?? `${chosen.name}, with no isolation`, fix }];
  const status = selection.ignored.length > 0 ? 'warning' : 'ok';
  return [{ status, message: message ?? `${chosen.name}, with ${isolation} isolation` }];
}

function optionsOf(given: CreateAgentOptions['sandbox']): SandboxFeatureOptions {
  if (typeof given === 'string') return { name: given };
  return !given || typeof given === 'function' || isSandbox(given) ? {} : given;
}

function isSandbox(given: CreateAgentOptions['sandbox']): given is Sandbox {
  return 'runPython' in Object(given);
}

/** One line on how the sandbox in use differs from the one that was asked for, if it does. */
function departure({ chosen, reasons, ignored }: Selection): string | undefined {
  if (reasons.length === 0 && ignored.length === 0) return undefined;
  if (!chosen) {
    const unisolated = 'To run it on this machine with no isolation, pass --sandbox local or set TERNO_SANDBOX=local.';
    return [...reasons, 'No sandbox is available, so run_python is off.', fix, unisolated].join(' ');
  }
  const isolation = chosen.sandbox.isolation === 'none' ? ', with NO isolation' : '';
  const ignoring = ignored.length > 0 ? ` It ignores: ${ignored.join(', ')}.` : '';
  return [...reasons, `Python runs in the ${chosen.name} sandbox${isolation}.${ignoring}`].join(' ');
}
