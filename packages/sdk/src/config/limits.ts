import { join, relative } from 'node:path';
import { readConfigFile } from './files.js';
import { type PermissionRules, settingsLayer } from './layers.js';
import { foldersAround, mainWorktreeOf, type Project } from './project.js';

/** Rules whose paths start at `folder`. */
export interface RuleSet extends Partial<PermissionRules> {
  folder: string;
  /** The settings file of another program that they were translated from. */
  translatedFrom?: string;
}

interface Search {
  project: Project;
  workdir: string;
  userHome: string;
  /** Whether the folders around the project, and its main worktree, count. */
  around: boolean;
  claude: boolean;
  warn(message: string): void;
}

/** Whether a file, valid or not, seems to have a list of such rules with something in it. */
const HAS_LIMITS = /\b(deny|ask)["']?\s*:(?!\s*\[\s*\])/;

/** Ask and deny rules from beyond the project's own settings. They need no trust, since they can only tighten. */
export async function findLimits({ project, workdir, userHome, around, claude, warn }: Search): Promise<RuleSet[]> {
  const main = around ? mainWorktreeOf(project.root) : undefined;
  const mirrored = (main ? project.folders : []).map((own) => {
    const folder = join(main ?? '', relative(project.root, own));
    return { folder, starts: [own, folder] };
  });
  const outer = (around ? foldersAround(project.root, userHome) : [])
    .filter((folder) => !mirrored.some((each) => each.folder === folder))
    .map((folder) => ({ folder, starts: [folder] }));
  const sets: RuleSet[] = [];

  for (const { folder, starts } of [...mirrored, ...outer]) {
    const file = await readConfigFile(join(folder, '.terno', 'settings.json'));
    const { rules } = file ? await settingsLayer(file, folder, true, () => {}) : {};
    if (rules) sets.push(...starts.map((start) => ({ ask: rules.ask, deny: rules.deny, folder: start })));
  }
  if (!claude) return sets;

  // Claude Code starts a relative path in the folder where it runs.
  const places = [
    ...project.folders.map((folder) => ({ folder, starts: [folder] })),
    ...mirrored,
    ...outer,
    { folder: userHome, starts: [project.root] },
  ];
  const seen = new Set<string>();
  for (const { folder, starts } of places) {
    for (const name of ['settings.json', 'settings.local.json']) {
      const file = await readConfigFile(join(folder, '.claude', name));
      if (!file || !HAS_LIMITS.test(file.content)) continue;
      const rules = await (await import('./claude-rules.js')).claudeRules(
        file,
        seen.has(file.content) ? () => {} : warn,
      );
      seen.add(file.content);
      for (const start of new Set([...starts, workdir]))
        sets.push({ ...rules, folder: start, translatedFrom: file.path });
    }
  }
  return sets;
}
