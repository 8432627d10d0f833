import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { createUsersFolder, userFolder } from '@terno/internal/state/user-folder';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Contents, TableKnowledge } from './contents.js';
import { Folder } from './folder.js';
import { type Lesson, Revision } from './lessons.js';
import type { NotesFile } from './notes-file.js';

const FORMAT = 1;
const MAX_LESSONS = 500;

/** What one user has taught, in order. It is laid over the shared Markdown, which it never changes. */
export class UserLessons {
  readonly #path: string;

  constructor(
    private readonly shared: Folder,
    user: string,
  ) {
    this.#path = join(userFolder(shared.path, user), 'lessons.json');
  }

  get dir(): string {
    return dirname(this.#path);
  }

  async read(): Promise<Lesson[]> {
    let file: { format: number; lessons: Lesson[] };
    try {
      file = JSON.parse(await readFile(this.#path, 'utf8'));
      if (!(file.format > FORMAT || Array.isArray(file.lessons))) throw new Error('it has no list of lessons');
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw new TernoError('storage', `Can't read ${this.#path}: ${messageOf(cause)}. Mend or remove it.`, { cause });
    }
    if (file.format <= FORMAT) return file.lessons;
    throw new TernoError(
      'unsupported_version',
      `${this.#path} has format ${file.format}; this release reads up to ${FORMAT}. Upgrade Terno.`,
    );
  }

  async write(lessons: readonly Lesson[]): Promise<void> {
    if (lessons.length > MAX_LESSONS)
      throw new TernoError('invalid_input', `A user may teach ${MAX_LESSONS} lessons. Remove some from ${this.#path}.`);
    await createUsersFolder(this.shared.path);
    await writeAtomic(this.#path, `${JSON.stringify({ format: FORMAT, lessons }, null, 2)}\n`, { mode: 0o600 });
  }
}

/** The shared files, whose changes stay in this object. */
class Draft extends Folder {
  readonly #context = super.context();
  readonly #examples = super.examples();
  readonly #tables = super.tables();

  override context(): NotesFile {
    return this.#context;
  }

  override examples(): NotesFile {
    return this.#examples;
  }

  override table(name: string): NotesFile {
    const file = this.#tables.get(name) ?? super.table(name);
    this.#tables.set(name, file);
    return file;
  }

  override tables(): Map<string, NotesFile> {
    return this.#tables;
  }
}

export interface Basis {
  contents: Contents;
  assemble(folder: Folder): Contents;
  find(contents: Contents, table: string): TableKnowledge;
}

/** The knowledge base as it would be after these lessons. One that no longer applies, as to a dropped table, is passed over. */
export function withLessons(
  shared: Folder,
  lessons: readonly Lesson[],
  { contents, assemble, find }: Basis,
): { draft: Folder; contents: Contents } {
  const draft = new Draft({ dir: shared.path });
  for (const lesson of lessons) {
    // What is withdrawn may be an earlier lesson's.
    const before = lesson.withdraw?.length ? assemble(draft) : contents;
    const { withdraw = [], ...rest } = lesson;
    for (const part of [...withdraw.map((text) => ({ withdraw: [text] })), rest]) {
      try {
        new Revision(draft, before, (name) => find(before, name)).apply(part);
      } catch (error) {
        if (!(error instanceof TernoError)) throw error;
      }
    }
  }
  return { draft, contents: assemble(draft) };
}
