import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { link, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { openStore, type StoreFormat } from '@terno/internal/database/sqlite';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type Driver from 'better-sqlite3';
import type { Value } from '../engines/dialect.js';
import { TOKEN_ID_LENGTH, tokenOf } from './token-text.js';

const FORMAT: StoreFormat = {
  name: 'store of tokens',
  applicationId: 0x54_4b_54_4b,
  migrations: ['CREATE TABLE tokens (id TEXT PRIMARY KEY, sealed BLOB NOT NULL) WITHOUT ROWID'],
};
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz234567';
const CIPHER = 'aes-256-gcm';
const NONCE_LENGTH = 12;
const TAG_LENGTH = 16;

export interface TokenStoreOptions {
  path: string;
  keyFile: string;
  Database: typeof Driver;
  /** Makes the folder that the store's own lies in. */
  prepare(): Promise<void>;
  onNotice?(message: string): void;
}

/** One user's tokens. Another's mean nothing here. */
export interface Tokens {
  /** A token for each value, by its text. The same text always gets the same token. */
  tokensFor(values: Iterable<Value>): Promise<Map<string, string>>;
  lookUp(id: string): Value | undefined;
}

/** The values that tokens stand for, encrypted. No file, and no key, is made until the first token is. */
export class TokenStore {
  #table?: TokenTable;
  #writable?: Promise<TokenTable>;
  #closed = false;

  constructor(private readonly options: TokenStoreOptions) {}

  of(user: string | undefined): Tokens {
    return {
      tokensFor: async (values) => {
        this.#writable ??= this.#open();
        return (await this.#writable).add(values, user);
      },
      lookUp: (id) => this.lookUp(id, user),
    };
  }

  /** Undefined for a token that was never given out to this user under this key. */
  lookUp(id: string, user: string | undefined): Value | undefined {
    if (this.#closed) return this.#readOnce(id, user);
    this.#table ??= this.#openToRead();
    return this.#table?.read(id, user);
  }

  async close(): Promise<void> {
    await this.#writable?.catch(() => {});
    this.#closed = true;
    this.#table?.client.close();
  }

  /** An answer may be shown after its agent has closed. */
  #readOnce(id: string, user: string | undefined): Value | undefined {
    const table = this.#openToRead();
    const value = table?.read(id, user);
    table?.client.close();
    return value;
  }

  async #open(): Promise<TokenTable> {
    const { path, keyFile, prepare, onNotice } = this.options;
    let table: TokenTable;
    try {
      if (!existsSync(keyFile)) await createKey(keyFile);
      const key = readKey(keyFile);
      await prepare();
      await createStateFolder(dirname(path));
      table = new TokenTable((await openStore(path, FORMAT)).$client, key);
    } catch (error) {
      onNotice?.(
        `Tokens for personal values won't outlast this process, since they can't be saved: ${messageOf(error)}`,
      );
      table = new TokenTable((await openStore(':memory:', FORMAT)).$client, randomBytes(32));
    }
    this.#table?.client.close();
    this.#table = table;
    return table;
  }

  /** Text is revealed as it streams, so this can't wait. What is wrong with the files is said when a token is made. */
  #openToRead(): TokenTable | undefined {
    const { path, keyFile, Database } = this.options;
    let client: Driver.Database | undefined;
    try {
      const key = readKey(keyFile);
      client = new Database(path, { fileMustExist: true });
      if (client.pragma('user_version', { simple: true }) === FORMAT.migrations.length)
        return new TokenTable(client, key);
    } catch {
      // The token stays as it is.
    }
    client?.close();
    return undefined;
  }
}

/** Of two processes that race, one wins, and neither reads half a key. */
async function createKey(path: string): Promise<void> {
  const draft = `${path}.${crypto.randomUUID()}`;
  await writeAtomic(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600 });
  try {
    await link(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    await rm(draft);
  }
}

function readKey(path: string): Buffer {
  const text = readFileSync(path, 'utf8').trim();
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  throw new TernoError('configuration', `${path} must hold 64 hexadecimal digits. Remove it to get a new key.`);
}

/** A user's id holds no NUL, so no two users' texts come out the same. */
function boundTo(user: string | undefined, text: string): Buffer {
  return Buffer.from(user === undefined ? text : `\0${user}\0${text}`);
}

class TokenTable {
  readonly #namingKey: Buffer;
  readonly #sealingKey: Buffer;
  readonly #select: Driver.Statement<[string], Buffer>;
  readonly #insert: Driver.Statement<[string, Buffer]>;

  constructor(
    readonly client: Driver.Database,
    key: Buffer,
  ) {
    const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', key, '', purpose, 32));
    [this.#namingKey, this.#sealingKey] = [derive('token ids'), derive('token values')];
    this.#select = client.prepare<[string], Buffer>('SELECT sealed FROM tokens WHERE id = ?').pluck();
    this.#insert = client.prepare('INSERT OR REPLACE INTO tokens VALUES (?, ?)');
  }

  add(values: Iterable<Value>, user: string | undefined): Map<string, string> {
    const addAll = this.client.transaction(
      () => new Map([...values].map((value) => [String(value), tokenOf(this.#addOne(value, user))])),
    );
    return addAll.immediate();
  }

  read(id: string, user: string | undefined): Value | undefined {
    const sealed = this.#select.get(id);
    if (!sealed) return undefined;
    try {
      const decipher = createDecipheriv(CIPHER, this.#sealingKey, sealed.subarray(0, NONCE_LENGTH));
      decipher.setAAD(boundTo(user, id)).setAuthTag(sealed.subarray(-TAG_LENGTH));
      const plain = Buffer.concat([decipher.update(sealed.subarray(NONCE_LENGTH, -TAG_LENGTH)), decipher.final()]);
      return JSON.parse(plain.toString()) as Value;
    } catch {
      // It was sealed under another key, or for another user.
      return undefined;
    }
  }

  /** Where two values have one id, the later takes the next. */
  #addOne(value: Value, user: string | undefined): string {
    for (let attempt = 0; ; attempt++) {
      const digest = createHmac('sha256', this.#namingKey)
        .update(boundTo(user, `${attempt} ${value}`))
        .digest();
      const id = Array.from(digest.subarray(0, TOKEN_ID_LENGTH), (byte) => ALPHABET[byte % 32]).join('');
      const isFree = this.#select.get(id) === undefined;
      if (isFree) this.#insert.run(id, this.#seal(boundTo(user, id), value));
      const known = isFree ? value : this.read(id, user);
      if (known !== undefined && String(known) === String(value)) return id;
    }
  }

  #seal(owner: Buffer, value: Value): Buffer {
    const nonce = randomBytes(NONCE_LENGTH);
    const cipher = createCipheriv(CIPHER, this.#sealingKey, nonce).setAAD(owner);
    return Buffer.concat([nonce, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()]);
  }
}
