import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fingerprintOf } from '../crawl/profile.js';
import { NotesFile, type Outline } from './notes-file.js';

export const COLUMN_SLOT = 'column ';
export const SCOPE_SLOT = 'tables to research';

const sections =
  (...names: string[]): Outline =>
  ({ level, title }) =>
    level === 2 && names.includes(title.toLowerCase()) ? title.toLowerCase() : undefined;

const tableOutline: Outline = (heading) =>
  heading.level === 3 && heading.section === 'columns'
    ? COLUMN_SLOT + nameOfHeading(heading.title)
    : sections('columns', 'joins', 'traps', 'notes')(heading);

/** A name that Markdown would change is written as a JSON string. */
export function headingOf(name: string): string {
  return /^[\p{L}\p{N}]([\p{L}\p{N}_. -]*[\p{L}\p{N}])?$/u.test(name)
    ? name
    : JSON.stringify(name).replaceAll('<', '\\u003c');
}

function nameOfHeading(title: string): string {
  try {
    if (title.startsWith('"')) return String(JSON.parse(title));
  } catch {
    // It is a person's own heading.
  }
  return title.replace(/^`(.*)`$/, '$1').replaceAll('\\_', '_');
}

/** Where the files of a knowledge base are. */
export class Folder {
  readonly path: string;
  /** People may rename files: the name inside decides. */
  readonly #tablePaths = new Map<string, string>();

  constructor(options: { dir?: string; workdir?: string }) {
    this.path = resolve(options.workdir ?? '.', options.dir ?? '.terno/knowledge');
  }

  get storePath(): string {
    return join(this.path, 'knowledge.db');
  }

  get tokensPath(): string {
    return join(this.path, 'tokens', 'tokens.db');
  }

  get reportPath(): string {
    return join(this.path, 'report.html');
  }

  context(): NotesFile {
    return new NotesFile(join(this.path, 'context.md'), sections('glossary', 'answers', 'definitions', SCOPE_SLOT));
  }

  /** Each example is a slot, named by its question. */
  examples(): NotesFile {
    return new NotesFile(join(this.path, 'examples.md'), ({ level, title }) =>
      level === 2 ? `? ${title}` : undefined,
    );
  }

  table(name: string): NotesFile {
    const file = new NotesFile(this.#tablePaths.get(name) ?? join(this.path, 'tables', fileNameOf(name)), tableOutline);
    file.table = name;
    return file;
  }

  tables(): Map<string, NotesFile> {
    const files = new Map<string, NotesFile>();
    for (const path of this.#tableFiles()) {
      const file = new NotesFile(path, tableOutline);
      const name = file.table ?? nameOfHeading(file.title ?? '');
      // A stray copy, as editors leave them, never hides the original.
      if (!name || (files.has(name) && !path.endsWith(join('tables', fileNameOf(name))))) continue;
      files.set(name, file);
      this.#tablePaths.set(name, path);
    }
    return files;
  }

  /** Changes when any Markdown file does. */
  signature(): string {
    const paths = [join(this.path, 'context.md'), join(this.path, 'examples.md'), ...this.#tableFiles()];
    return paths
      .map((path) => {
        const stats = statSync(path, { throwIfNoEntry: false });
        return `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
      })
      .join();
  }

  #tableFiles(): string[] {
    const folder = join(this.path, 'tables');
    const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
    return names
      .filter((name) => /^[^.].*\.md$/i.test(name))
      .sort()
      .map((name) => join(folder, name));
  }
}

/** Safe on every file system, and distinct for names that differ only in case or punctuation. */
function fileNameOf(table: string): string {
  if (/^[a-z0-9_][a-z0-9_.]{0,79}$/.test(table) && !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/.test(table))
    return `${table}.md`;
  return `${table.replace(/[^A-Za-z0-9_]+/g, '_').slice(0, 60)}-${fingerprintOf(table).slice(0, 8)}.md`;
}
