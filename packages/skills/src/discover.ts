import type { Dirent } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { absolutePath } from '@terno/internal/files/real-path';
import { messageOf } from '@terno/internal/text';
import { readSkillFile, type Skill } from './skill-file.js';

const TOOL_FOLDERS = ['.terno', '.agents', '.claude'];
const MAX_DEPTH = 4;
const MAX_FOLDERS = 2000;

export interface DiscoveryOptions {
  /** Skills are looked for here and in every folder above. */
  workdir: string;
  /** Default: the user's home folder. */
  homeDir?: string;
  /** Default: `.terno` in `homeDir`. */
  ternoHome?: string;
  /** More roots, which override all others. */
  paths?: readonly string[];
  /** Default: true. */
  builtIn?: boolean;
}

export interface SkillDiagnostic {
  /** Open. */
  type: 'skipped' | 'warning' | 'overridden';
  path: string;
  message: string;
}

export interface SkillCatalog {
  /** By name. */
  skills: Skill[];
  diagnostics: SkillDiagnostic[];
}

interface Root {
  folder: string;
  scope: Skill['scope'];
}

/** Finds the skills of every root; of two with one name, the later root's wins. A bad file costs only a diagnostic. */
export async function discoverSkills(options: DiscoveryOptions): Promise<SkillCatalog> {
  const byName = new Map<string, Skill>();
  const diagnostics: SkillDiagnostic[] = [];
  for (const root of rootsOf(options)) {
    for (const path of await skillFilesIn(root, diagnostics)) {
      try {
        const { skill, warnings } = await readSkillFile(path);
        for (const message of warnings) diagnostics.push({ type: 'warning', path, message });
        const earlier = byName.get(skill.name);
        if (earlier && (await realpath(earlier.path)) !== (await realpath(path))) {
          diagnostics.push({ type: 'overridden', path: earlier.path, message: `${path} takes its place.` });
        }
        byName.set(skill.name, { ...skill, scope: root.scope });
      } catch (error) {
        diagnostics.push({ type: 'skipped', path, message: messageOf(error) });
      }
    }
  }
  return { skills: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), diagnostics };
}

function rootsOf({ workdir, homeDir = homedir(), ternoHome, paths = [], builtIn = true }: DiscoveryOptions): Root[] {
  const within = (base: string): string[] => TOOL_FOLDERS.map((name) => resolve(base, name, 'skills'));
  const user = within(homeDir);
  if (ternoHome) user[0] = resolve(ternoHome, 'skills');
  const project: string[] = [];
  for (let folder = resolve(workdir); ; folder = dirname(folder)) {
    // Above the home folder, as in it, nothing belongs to a project that lies within it.
    if (folder === resolve(homeDir)) break;
    project.unshift(...within(folder));
    if (folder === dirname(folder)) break;
  }
  const scoped = (scope: Skill['scope'], folders: string[]): Root[] => folders.map((folder) => ({ folder, scope }));
  return [
    ...scoped('built-in', builtIn ? [fileURLToPath(new URL('../assets', import.meta.url))] : []),
    ...scoped('user', user),
    ...scoped('project', project),
    ...scoped(
      'extra',
      paths.map((path) => resolve(absolutePath(resolve(workdir), path))),
    ),
  ];
}

/** Follows links, since installers link one copy of a skill into each tool's folder. */
async function skillFilesIn(root: Root, diagnostics: SkillDiagnostic[]): Promise<string[]> {
  const files: string[] = [];
  const seen = new Set<string>();
  const visit = async (folder: string, depth: number): Promise<void> => {
    let entries: Dirent[];
    try {
      const real = await realpath(folder);
      if (seen.has(real) || seen.size > MAX_FOLDERS) return;
      seen.add(real);
      entries = (await readdir(folder, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const expected =
        depth === 0 ? root.scope !== 'extra' && (code === 'ENOENT' || code === 'ENOTDIR') : code === 'ENOTDIR';
      if (!expected)
        diagnostics.push({ type: 'skipped', path: folder, message: `It can't be read as a folder (${code}).` });
      return;
    }
    const file = entries.find((entry) => entry.name.toLowerCase() === 'skill.md');
    if (file) files.push(join(folder, file.name));
    if ((file && depth > 0) || depth === MAX_DEPTH) return;
    for (const entry of entries) {
      if (!entry.isFile() && !isClutter(entry.name)) await visit(join(folder, entry.name), depth + 1);
    }
  };
  await visit(root.folder, 0);
  if (seen.size > MAX_FOLDERS) {
    diagnostics.push({
      type: 'warning',
      path: root.folder,
      message: `Only ${MAX_FOLDERS} folders were searched. Name a narrower root.`,
    });
  }
  return files;
}

export function isClutter(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__pycache__';
}
