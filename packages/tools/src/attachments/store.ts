import { createHash, randomUUID } from 'node:crypto';
import { constants, createReadStream, createWriteStream, existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { absolutePath, isInside } from '@terno/internal/files/real-path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { userFolder } from '@terno/internal/state/user-folder';
import { splitTableOptions, type TableOptions } from '@terno/internal/table/options';
import { messageOf } from '@terno/internal/text';
import { type Attachment, TernoError } from '@terno/protocol';
import { lookalikePath } from '../files/lookalike.js';
import { deleteAttachments, OWNERS_FILE, ownersOf } from './removal.js';

const FORMAT = 1;
const MAX_BYTES = 4 * 2 ** 30;
const APPEND_TO_NO_LINK = constants.O_WRONLY | constants.O_CREAT | constants.O_APPEND | constants.O_NOFOLLOW;

export interface StoredFile {
  /** The start of its SHA-256. */
  id: string;
  name: string;
  size: number;
  path: string;
  /** Whether the store lacked it until now. */
  isNew: boolean;
  /** As given after its path. */
  options?: TableOptions;
}

type Chunks = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

/** Keeps `ID/original` for each file, `ID/text` where the original is not itself the text, and who attached it. */
export class AttachmentStore {
  private readonly dir: string;

  constructor(
    private readonly root: string,
    private readonly workdir: string,
    user: string | undefined,
  ) {
    this.dir = userFolder(root, user);
  }

  async add(attachment: Attachment, conversationId: string, signal: AbortSignal): Promise<StoredFile> {
    const { name, chunks, options } = await this.#open(attachment);
    await this.#checkFormat();
    const hash = createHash('sha256');
    let id = '';
    let size = 0;
    let isNew = false;
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks()) {
        hash.update(chunk);
        size += chunk.length;
        yield chunk;
      }
      id = hash.digest('hex').slice(0, 16);
    }
    const claim = async (): Promise<string> => {
      isNew = (await mkdir(join(this.dir, id), { recursive: true })) !== undefined;
      await appendFile(join(this.dir, id, OWNERS_FILE), `${conversationId}\n`, { flag: APPEND_TO_NO_LINK });
      return join(this.dir, id, 'original');
    };
    await this.#write(name, hashed(), claim, signal);
    return { id, name, size, options, isNew, path: join(this.dir, id, 'original') };
  }

  /** Deletes a copy that was just added, unless another conversation has it too. Says whether it did. */
  async discard({ id, isNew }: StoredFile): Promise<boolean> {
    const isUnused = isNew && new Set(await ownersOf(this.dir, id)).size === 1;
    if (isUnused) await deleteAttachments(this.dir, [id]);
    return isUnused;
  }

  async saveText(file: StoredFile, text: Chunks, signal: AbortSignal): Promise<string> {
    const path = join(this.dir, file.id, 'text');
    await this.#write(file.name, text, async () => path, signal);
    return path;
  }

  /** The first of these that is stored for `id`. The folder may have come with a cloned project, so no link may lead out of it. */
  async find(id: string, ...forms: ('text' | 'original')[]): Promise<string> {
    await this.#checkFormat();
    const path = forms.map((form) => join(this.dir, id, form)).find(existsSync);
    if (path && isInside(await realpath(this.dir), await realpath(path))) return path;
    throw new TernoError('invalid_input', `No attachment has the id ${id}. Check the id, or ask for the file again.`);
  }

  async #open(
    attachment: Attachment,
  ): Promise<{ name: string; options?: TableOptions; chunks(): AsyncIterable<Uint8Array> | Uint8Array[] }> {
    if (typeof attachment !== 'string') {
      if (typeof attachment?.name !== 'string' || !(attachment.data instanceof Uint8Array)) {
        throw new TernoError('invalid_input', 'An attachment must be a path, or { name, data } with data as bytes.');
      }
      return { name: basename(attachment.name), chunks: () => [attachment.data] };
    }
    const { path: typed, options } = splitTableOptions(absolutePath(this.workdir, attachment), (each) =>
      existsSync(lookalikePath(each)),
    );
    const path = lookalikePath(typed);
    const refuse = (reason: string): never => {
      throw new TernoError('invalid_input', `Can't attach ${attachment}: ${reason}.`);
    };
    const status = await stat(path).catch((error) =>
      refuse(error.code === 'ENOENT' ? `there is no file at ${path}. Check the path` : messageOf(error)),
    );
    if (!status.isFile()) refuse('it is a folder, pipe or device. Attach files one by one');
    if (status.size > MAX_BYTES) refuse('it is over 4 GB. Attach a part of it');
    return { name: basename(path), options, chunks: () => createReadStream(path, { highWaterMark: 1 << 20 }) };
  }

  async #write(name: string, chunks: Chunks, target: () => Promise<string>, signal: AbortSignal): Promise<void> {
    const temporary = join(this.dir, `.${randomUUID()}.tmp`);
    try {
      for (const folder of new Set([this.root, this.dir])) await createStateFolder(folder);
      if (!existsSync(join(this.dir, 'format'))) await writeAtomic(join(this.dir, 'format'), `${FORMAT}\n`);
      await pipeline(chunks, createWriteStream(temporary, { mode: 0o600 }), { signal });
      await rename(temporary, await target());
    } catch (cause) {
      await rm(temporary, { force: true }).catch(() => undefined);
      throwIfAborted(signal);
      throw new TernoError(
        'storage',
        `Can't copy ${name} to ${this.dir}: ${messageOf(cause)}. Check permissions and free space.`,
        { cause },
      );
    }
  }

  async #checkFormat(): Promise<void> {
    const format = Number(await readFile(join(this.dir, 'format'), 'utf8').catch(() => FORMAT));
    if (format > FORMAT) {
      throw new TernoError(
        'unsupported_version',
        `The attachments in ${this.dir} have format ${format}; this release reads up to ${FORMAT}. Upgrade Terno.`,
      );
    }
  }
}
