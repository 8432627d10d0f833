import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseFrontMatter } from '@terno/internal/formats/front-matter';
import { type ImportPolicy, readStart, type Source } from '@terno/internal/formats/imports';
import { markdownFilesIn } from '@terno/internal/formats/markdown-files';
import { TernoError } from '@terno/protocol';
import type { Config } from '../config/load-config.js';

const MAX_LENGTH = 256 * 1024;

export interface FoundFile extends Source {
  /** Its path below the folder that was searched, without `.md`. */
  stem: string;
}

export interface Definition {
  /** By their names in lower case. */
  fields: Record<string, unknown>;
  body: string;
  /** The whole file. */
  content: string;
}

export async function homeDirOf(config: Config): Promise<string> {
  return (await config.variables()).HOME || homedir();
}

export async function importPolicy(config: Config, warn: (message: string) => void): Promise<ImportPolicy> {
  return { root: await realpath(config.project.root), homeDir: await homeDirOf(config), trusts: config.trusts, warn };
}

/** The user's files of one kind, then the project's from the root down. Of two with one name, the later should win. */
export async function definitionFiles(
  config: Config,
  kind: 'commands' | 'agents',
  warn: (message: string) => void,
): Promise<FoundFile[]> {
  const users = [join(await homeDirOf(config), '.claude', kind), join(config.home, kind)];
  const projects = config.project.folders
    .toReversed()
    .flatMap((folder) => ['.claude', '.terno'].map((tool) => join(folder, tool, kind)));
  const found: FoundFile[] = [];
  for (const folder of new Set([...users, ...projects])) {
    for (const name of await markdownFilesIn(folder, warn)) {
      if (/(^|\/)readme\.md$/i.test(name)) continue;
      found.push({ path: join(folder, name), own: users.includes(folder), stem: name.slice(0, -3) });
    }
  }
  return found;
}

export async function readDefinition(path: string): Promise<Definition> {
  const { text: content } = await readStart(path, MAX_LENGTH);
  if (content.length > MAX_LENGTH)
    throw new TernoError('invalid_input', 'It is over 256 KB. Move long material into other files.');
  const { fields, body } = parseFrontMatter(content);
  const lowered = Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]);
  return { fields: Object.fromEntries(lowered), body, content };
}

export function oneLine(value: unknown): string {
  return String(value ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}
