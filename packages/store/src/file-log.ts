import { randomUUID } from 'node:crypto';
import { fstatSync, ftruncateSync, writeSync } from 'node:fs';
import { open, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { isJson, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { type ConversationLog, type ConversationSummary, damaged, ID, type SaveOptions } from './log.js';
import { OpenFiles, syncData } from './open-files.js';
import { ConversationStore } from './store.js';

const EXTENSION = '.jsonl';
const REMEMBERED_FILES = 1000;
/** A line's fields always come in this order, so that its start can be read without parsing the rest. */
const LINE_START =
  /^\{"position":(\d+),"writer":"(\w+)",(?:"title":("(?:[^"\\]|\\.)*"),)?(?:"user":("(?:[^"\\]|\\.)*"),)?"entry":/;

/** One JSON Lines file a conversation, in a private folder that keeps itself out of git. */
export function fileStore({ dir }: { dir: string }): ConversationStore {
  if (typeof dir !== 'string' || dir === '')
    throw new TernoError('configuration', "fileStore needs `dir`, such as '.terno/conversations'.");
  return new ConversationStore(new FileLog(resolve(dir)));
}

/** Needs no lock: appends are atomic, the first whole line for a position wins, and readers skip the others. */
class FileLog implements ConversationLog {
  readonly syncsInBackground = true;
  /** Saves reading a file again while nobody else has written to it. */
  private readonly known = new Map<string, { size: number; entries: number }>();
  private readonly files = new OpenFiles((id) => this.pathOf(id));

  constructor(private readonly dir: string) {}

  /** Only the sync waits for the disk. The other calls take less time than a trip to the thread pool. */
  async append(
    id: string,
    position: number,
    entry: string,
    title?: string,
    user?: string,
    { sync = true }: SaveOptions = {},
  ): Promise<boolean> {
    return this.attempt('save', async () => {
      if (position === 0 || !this.known.has(id)) await createStateFolder(this.dir);
      if (sync) await this.files.synced(id);
      const { file, size } = this.files.take(id);
      try {
        const known = this.known.get(id);
        const untouched = size === 0 || known?.size === size;
        if (position !== (known?.size === size ? known.entries : (await this.lines(id)).length)) return false;

        const writer = randomUUID().slice(-12);
        const start = JSON.stringify({ position, writer, title, user }).slice(0, -1);
        // Another writer may have died in mid-line.
        const line = Buffer.from(`${untouched ? '' : '\n'}${start},"entry":${entry}}\n`);
        if (writeSync(file, line) < line.length) throw new Error('the disk is full');
        if (sync === 'background') this.files.syncInBackground(id, file);
        else if (sync)
          await syncData(file).catch((error: unknown) => {
            // A line that stayed would be taken for another writer's.
            if (fstatSync(file).size === size + line.length) ftruncateSync(file, size);
            throw error;
          });
        if (fstatSync(file).size !== size + line.length) return (await this.lines(id))[position]?.writer === writer;
        if (this.known.size >= REMEMBERED_FILES) this.known.clear();
        this.known.set(id, { size: size + line.length, entries: position + 1 });
        return true;
      } finally {
        this.files.giveBack(id, file);
      }
    });
  }

  read(id: string): Promise<string[]> {
    return this.attempt('read', async () => (await this.lines(id)).map(({ entry }) => entry));
  }

  list(limit: number, user?: string, options: { damaged?: boolean } = {}): Promise<ConversationSummary[]> {
    return this.attempt('list', async () => {
      const names = ((await unlessMissing(readdir(this.dir))) ?? []).filter(
        (name) => name.endsWith(EXTENSION) && ID.test(idOf(name)),
      );
      const files = await Promise.all(
        names.map(async (name) => ({ name, stats: await unlessMissing(stat(join(this.dir, name))) })),
      );
      const summaries: ConversationSummary[] = [];
      for (const { name, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
        if (summaries.length >= limit) break;
        if (!stats?.isFile()) continue;
        const heading = await headingOf(join(this.dir, name));
        if ((heading || options.damaged) && (user === undefined || heading?.user === user))
          summaries.push({
            id: idOf(name),
            ...(heading ?? { title: '', damaged: true }),
            updatedAt: stats.mtime.toISOString(),
          });
      }
      return summaries;
    });
  }

  delete(id: string): Promise<void> {
    this.known.delete(id);
    this.files.close(id);
    return this.attempt('delete', () => rm(this.pathOf(id), { force: true }));
  }

  async close(): Promise<void> {
    this.files.closeAll();
  }

  private pathOf(id: string): string {
    return join(this.dir, encodeURIComponent(id) + EXTENSION);
  }

  private async lines(id: string): Promise<{ writer: string; entry: string }[]> {
    const bytes = (await unlessMissing(readFile(this.pathOf(id)))) ?? Buffer.alloc(0);
    const lines: { writer: string; entry: string }[] = [];
    for (let start = 0; start < bytes.length; ) {
      const newline = bytes.indexOf('\n', start);
      const end = newline < 0 ? bytes.length : newline;
      const text = bytes.toString('utf8', start, end).trim();
      start = end + 1;
      const [head, position, writer = ''] = LINE_START.exec(text) ?? [];
      if (!head || Number(position) < lines.length || !isJson(text)) continue;
      if (Number(position) > lines.length)
        throw damaged(id, `entry ${lines.length} is missing from ${this.pathOf(id)}`);
      lines.push({ writer, entry: text.slice(head.length, -1) });
    }
    return lines;
  }

  private async attempt<Value>(verb: string, work: () => Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (cause) {
      if (cause instanceof TernoError) throw cause;
      throw new TernoError('storage', `Can't ${verb} conversations in ${this.dir}: ${messageOf(cause)}.`, { cause });
    }
  }
}

function idOf(name: string): string {
  return name.slice(0, -EXTENSION.length).replaceAll('%3A', ':').replaceAll('%2F', '/');
}

type Heading = Pick<ConversationSummary, 'title' | 'user'>;

async function headingOf(path: string): Promise<Heading | undefined> {
  const file = await unlessMissing(open(path));
  try {
    const read = await file?.read(Buffer.alloc(2048), 0, 2048, 0);
    const first = headingIn(read?.buffer.toString('utf8', 0, read.bytesRead) ?? '');
    // A crash may have torn the first line, and the next one then begins the conversation.
    return first ?? (await file?.readFile('utf8'))?.split('\n').map(headingIn).find(Boolean);
  } finally {
    await file?.close();
  }
}

function headingIn(line: string): Heading | undefined {
  const [, , , title, user] = LINE_START.exec(line.trimStart()) ?? [];
  if (!title || !isJson(title) || (user && !isJson(user))) return undefined;
  return { title: JSON.parse(title), ...(user && { user: JSON.parse(user) }) };
}

function unlessMissing<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  });
}
