import { randomUUID } from 'node:crypto';
import { mkdir, open, rename } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { type Download, Stop } from '../workflow/report.js';
import type { Channel } from './channel.js';
import type { Connection } from './connection.js';

export const DEFAULT_DOWNLOAD_DIR = '.terx/downloads';

export interface Transfer {
  /** Undefined while it is under way. */
  outcome?: Download | Stop;
}

/** The files that a run's tabs download. Until `keep` is called they go where the browser's owner has them go. */
export class Downloads {
  /** Those that no step has taken yet, oldest first. */
  readonly waiting: Transfer[] = [];
  readonly #names = new Map<string, { transfer: Transfer; name: string }>();
  readonly #dir: string;
  #undo: (() => unknown) | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly connection: Connection,
    dir = DEFAULT_DOWNLOAD_DIR,
  ) {
    this.#dir = resolve(dir);
  }

  async keep(): Promise<void> {
    if (this.#undo) return;
    this.#undo =
      this.connection.onDownload?.((download) => {
        const name = download.suggestedFilename();
        const path = join(this.#dir, randomUUID());
        this.#finish(this.#begin(), name, path, () => download.saveAs(path));
      }) ?? (await this.#redirect());
  }

  /** Call with each tab's channel. */
  listen(channel: Channel): void {
    channel.on('Page.downloadWillBegin', ({ guid, suggestedFilename: name }) => {
      if (this.#undo && !this.connection.onDownload && !this.#names.has(guid))
        this.#names.set(guid, { transfer: this.#begin(), name });
    });
    channel.on('Page.downloadProgress', ({ guid, state }) => {
      const known = this.#names.get(guid);
      if (!known || state === 'inProgress') return;
      this.#names.delete(guid);
      this.#finish(known.transfer, known.name, join(this.#dir, guid), async () => {
        if (state === 'canceled') throw new Error('the browser gave it up');
      });
    });
  }

  async close(): Promise<void> {
    await this.#undo?.();
  }

  async #redirect(): Promise<() => Promise<void>> {
    const { channel } = this;
    const { browserContextId } = (await channel.send('Target.getTargetInfo')).targetInfo;
    const set = (behavior: 'allowAndName' | 'default', place: object): Promise<void> =>
      channel.send('Browser.setDownloadBehavior', { behavior, downloadPath: this.#dir, ...place });
    // The default context has an id, but some versions refuse to be given it.
    const setHere = (behavior: 'allowAndName' | 'default'): Promise<void> =>
      set(behavior, { browserContextId }).catch(() => set(behavior, {}));
    await setHere('allowAndName');
    return () => setHere('default').catch(() => {});
  }

  #begin(): Transfer {
    const transfer = {};
    this.waiting.push(transfer);
    return transfer;
  }

  #finish(transfer: Transfer, name: string, temporary: string, arrive: () => Promise<void>): void {
    const keep = async (): Promise<Download> => {
      if (basename(dirname(this.#dir)) === '.terx') await createStateFolder(this.#dir);
      else await mkdir(this.#dir, { recursive: true });
      await arrive();
      const path = await this.#reserve(name);
      await rename(temporary, path);
      return { path, name };
    };
    void keep()
      .catch((error) => new Stop('download_failed', `The download of ${name} failed: ${messageOf(error)}.`))
      .then((outcome) => Object.assign(transfer, { outcome }));
  }

  /** A path of that name, or of a numbered one, that no file has. */
  async #reserve(suggested: string): Promise<string> {
    const { name, ext } = parse(basename(suggested).replace(/^\.+/, '') || 'download');
    for (let number = 1; ; number++) {
      const path = join(this.#dir, `${name}${number > 1 ? ` (${number})` : ''}${ext}`);
      try {
        await (await open(path, 'wx')).close();
        return path;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  }
}
