import { createHmac, randomBytes } from 'node:crypto';
import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { messageOf } from '../text.js';

const VERSION = 1;
/** A lock that a killed process left is taken over after this long. */
const STALE_MS = 10_000;

const headerSchema = z.object({
  format: z.string(),
  version: z.int(),
  workflow: z.string(),
  /** The inputs that say which row a row is. They stay, even if a later revision has others. */
  inputs: z.array(z.string()),
  salt: z.string(),
});
const recordSchema = z.object({
  row: z.string(),
  line: z.int(),
  /** `started` is written before the run, so one with nothing after it is in doubt. */
  status: z.enum(['started', 'hit', 'refused', 'failed']),
  reasons: z.array(z.object({ code: z.string(), message: z.string(), step: z.int().optional() })).optional(),
  outputs: z.record(z.string(), z.unknown()).optional(),
});

export type JournalRecord = z.infer<typeof recordSchema>;

/** What a batch runs. `inputs` say which row a row is, so no secret is among them. */
export interface BatchSubject {
  format: 'terx-batch' | 'routine-batch';
  name: string;
  inputs: string[];
}

/** The results of a batch, one JSON line each, on disk before the next thing happens. One process has it at a time. */
export class Journal {
  readonly #latest = new Map<string, JournalRecord>();
  readonly #occurrences = new Map<string, number>();
  #lost: Error | undefined;
  #header!: z.infer<typeof headerSchema>;
  #file: FileHandle | undefined;
  #unlock: (() => Promise<void>) | undefined;

  private constructor(private readonly path: string) {}

  static async open(path: string, subject: BatchSubject): Promise<Journal> {
    const journal = new Journal(path);
    try {
      await journal.#open(subject);
      return journal;
    } catch (cause) {
      await journal.close();
      if (cause instanceof TernoError) throw cause;
      const problem =
        (cause as NodeJS.ErrnoException).code === 'ELOCKED'
          ? 'Another batch is using it: wait for that one.'
          : 'Choose another place for the results.';
      throw new TernoError('storage', `Can't open ${path} (${messageOf(cause)}). ${problem}`, { cause });
    }
  }

  /** Call once for each row, in order. A row goes by its values, so moving it changes nothing; equal rows are counted. */
  identify(variables: Record<string, unknown>): string {
    const values = this.#header.inputs
      .map((name) => variables[name] ?? '')
      .map((value) => (typeof value === 'object' ? JSON.stringify(value) : String(value)));
    const digest = createHmac('sha256', this.#header.salt).update(JSON.stringify(values)).digest('hex').slice(0, 24);
    const occurrence = (this.#occurrences.get(digest) ?? 0) + 1;
    this.#occurrences.set(digest, occurrence);
    return `${digest}.${occurrence}`;
  }

  latest(row: string): JournalRecord | undefined {
    return this.#latest.get(row);
  }

  async append(record: JournalRecord): Promise<void> {
    if (this.#lost && record.status === 'started')
      throw new TernoError('storage', `The lock on ${this.path} was lost. Run the batch again to go on.`, {
        cause: this.#lost,
      });
    await this.#write({ ...record, at: new Date().toISOString() });
  }

  async close(): Promise<void> {
    await this.#file?.close();
    await this.#unlock?.().catch(() => {});
  }

  async #write(value: object): Promise<void> {
    await this.#file?.appendFile(`${JSON.stringify(value)}\n`);
    await this.#file?.datasync();
  }

  async #open({ format, name, inputs }: BatchSubject): Promise<void> {
    const { lock } = await import('proper-lockfile');
    await mkdir(dirname(this.path), { recursive: true });
    const retries = { retries: 24, factor: 1, minTimeout: 500 };
    const onCompromised = (error: Error): void => {
      this.#lost = error;
    };
    this.#unlock = await lock(this.path, { realpath: false, stale: STALE_MS, retries, onCompromised });
    this.#file = await open(this.path, 'a+', 0o600);
    const text = await this.#file.readFile('utf8');
    if (text === '') {
      this.#header = {
        format,
        version: VERSION,
        workflow: name,
        inputs,
        salt: randomBytes(16).toString('hex'),
      };
      return this.#write(this.#header);
    }
    const [first = '', ...lines] = text.split('\n');
    // Only the last line can have been cut by a crash. Without its result, that row stays in doubt.
    const cut = lines.pop() ?? '';
    this.#header = this.#parse(headerSchema, first, 1);
    if (this.#header.workflow !== name || this.#header.format !== format)
      throw new TernoError(
        'invalid_input',
        `${this.path} holds the results of ${this.#header.workflow}. Choose another file for those of ${name}.`,
      );
    for (const [index, line] of lines.entries()) {
      const record = line.trim() === '' ? undefined : this.#parse(recordSchema, line, index + 2);
      if (record) this.#latest.set(record.row, record);
    }
    if (cut === '' && text.endsWith('\n')) return;
    const whole = recordSchema.safeParse(jsonOf(cut)).data;
    if (whole) this.#latest.set(whole.row, whole);
    if (whole || cut === '') await this.#file.appendFile('\n');
    else await this.#file.truncate(Buffer.byteLength(text.slice(0, -cut.length)));
  }

  #parse<Output>(schema: z.ZodType<Output>, line: string, number: number): Output {
    const value = jsonOf(line) as { version?: number } | undefined;
    if ((value?.version ?? 0) > VERSION)
      throw new TernoError(
        'unsupported_version',
        `${this.path} has format ${value?.version}; this release reads up to ${VERSION}. Upgrade Terno.`,
      );
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    throw new TernoError(
      'invalid_input',
      `Line ${number} of ${this.path} is not a batch's result, so it is unclear which rows were done. Mend it, or choose another results file.`,
    );
  }
}

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
