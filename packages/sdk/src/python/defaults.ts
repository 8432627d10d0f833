import { isInside, shortPath } from '@terno/internal/files/real-path';
import { messageOf } from '@terno/internal/text';
import type { NoticeLevel, Sandbox } from '@terno/protocol';
import type { Config } from '../config/load-config.js';
import { homeDirOf } from '../extensions/folders.js';
import type { CreateAgentOptions } from '../options.js';
import { findPython } from './environments.js';

/** A rule on reading files, or on every tool whose name fits a wildcard. */
const READ_RULE = /^\s*(read_file|grep|glob|read\w*\*|\*)/i;

export interface SandboxDefaults {
  python?: string;
  project?: boolean;
}

/** What makes Python useful in a project with no flag. */
export async function sandboxDefaults(config: Config, options: CreateAgentOptions): Promise<SandboxDefaults> {
  if (options.coding === false) return {};
  const { project = config.settings.sandboxProject, bash = config.settings.sandboxBash } = Object(options.sandbox);
  // With the project, commands would start in a folder that they can't write.
  const shares = project === undefined && !bash && (await mayShareProject(config, options));
  return { python: await findPython(config), project: shares };
}

/** A default must not cost the user the tool, so if the sandbox refuses one, it is made without. */
export async function withDefaults(
  name: string,
  options: Record<string, string>,
  { python, project }: SandboxDefaults,
  make: (options: Record<string, string>) => Promise<Sandbox>,
  notice?: (message: string, level: NoticeLevel) => void,
): Promise<Sandbox> {
  const extras: [string, string, string][] = [];
  if (project && ['docker', 'bubblewrap', 'local'].includes(name))
    extras.push(['project', 'true', "can't read the project"]);
  if (python && ['bubblewrap', 'local'].includes(name)) extras.push(['python', python, `doesn't use ${python}`]);
  const wanted = extras.filter(([key]) => options[key] === undefined);
  let problem: unknown;
  for (let dropped = 0; ; dropped++) {
    try {
      const sandbox = await make({ ...Object.fromEntries(wanted.slice(dropped)), ...options });
      const losses = wanted.slice(0, dropped).map(([, , loss]) => loss);
      if (dropped > 0) notice?.(`Python ${losses.join(' and ')}. ${messageOf(problem)}`, 'warning');
      return sandbox;
    } catch (error) {
      if (dropped === wanted.length || Object(error).code !== 'configuration') throw error;
      problem ??= error;
    }
  }
}

/** Whether Python may read the working folder unasked: only if that shows it nothing that other guards keep back. */
async function mayShareProject(config: Config, options: CreateAgentOptions): Promise<boolean> {
  const { workdir, home, permissions, settings } = config;
  const { sandboxPersist, databaseUrl, maskPersonalData, browserProfile, memoryHome } = settings;
  const rules = [permissions, options.permissions].flatMap((set) => [set?.deny ?? [], set?.ask ?? []].flat());
  const hasDatabaseFile = databaseUrl !== undefined && !/^(postgres|mysql|mariadb)/i.test(databaseUrl);
  const state = [home, browserProfile, memoryHome, options.conversations && Object(options.conversations).dir];
  const isExposed = (path: unknown): boolean =>
    typeof path === 'string' && isInside(workdir, path) && !/(^|\/)\.ter(no|x)(\/|$)/.test(shortPath(workdir, path));
  return !(
    // A container that persists outlives the search for what to hide.
    sandboxPersist ||
    rules.some((rule) => READ_RULE.test(rule)) ||
    (hasDatabaseFile && maskPersonalData) ||
    state.some(isExposed) ||
    isInside(workdir, await homeDirOf(config))
  );
}
