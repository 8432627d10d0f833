import type { Socket } from 'node:net';
import { stripVTControlCharacters } from 'node:util';
import type { ProcessGroup } from '@terno/internal/process/process-group';
import { maskText } from '@terno/internal/secrets/mask';
import type { SecretDetector } from '@terno/protocol';

const MAX_LOG_LENGTH = 4_000_000;
const MAX_ENDED_JOBS = 20;

/** A command, with the end of its output. That stays in memory, since it may hold secrets. */
export class Job {
  /** Absent until it is kept. */
  id: number | undefined;
  /** Counts the pieces of output, so that a reader can tell whether there is more. */
  received = 0;
  droppedLines = 0;
  #pieces: string[] = [];
  #length = 0;
  #process: { group: ProcessGroup; output: Socket } | undefined;

  constructor(
    readonly command: string,
    private readonly register: (job: Job) => number,
  ) {}

  get running(): boolean {
    return this.#process !== undefined && (!this.#process.output.destroyed || this.#process.group.alive());
  }

  /** Whether it has left something running. For a moment after any command, its output or its group may linger. */
  get isInBackground(): boolean {
    if (!this.#process) return false;
    const { group, output } = this.#process;
    return /(?<![&<>|])&(?![&>])/.test(this.command) ? this.running : !output.destroyed && group.alive();
  }

  watch(group: ProcessGroup, output: Socket): void {
    this.#process = { group, output };
    output.on('data', (text: string) => {
      this.received++;
      this.#pieces.push(text);
      this.#length += text.length;
      if (this.#length > MAX_LOG_LENGTH * 1.25) this.#trim();
    });
  }

  /** Makes it known to the job tool, and gives the words that name it in a result. */
  name(): string {
    this.id ??= this.register(this);
    return `job ${this.id}`;
  }

  async stop(): Promise<void> {
    if (!this.#process) return;
    await this.#process.group.end();
    this.#process.output.destroy();
  }

  /** The last `length` characters or more, plain and masked. Masking comes before any cut, which could halve a secret. */
  async text(secrets: SecretDetector | undefined, length = Number.POSITIVE_INFINITY): Promise<string> {
    let start = this.#pieces.length;
    for (let taken = 0; start > 0 && taken < length; ) taken += this.#pieces[--start]?.length ?? 0;
    const raw = this.#pieces.slice(start).join('');
    const plain = stripVTControlCharacters(start > 0 ? raw.slice(raw.indexOf('\n') + 1) : raw);
    await secrets?.refresh?.();
    return secrets ? maskText(plain, secrets) : plain;
  }

  #trim(): void {
    const all = this.#pieces.join('');
    const from = all.length - MAX_LOG_LENGTH;
    const cut = all.indexOf('\n', from) + 1 || from;
    for (let at = all.indexOf('\n'); at >= 0 && at < cut; at = all.indexOf('\n', at + 1)) this.droppedLines++;
    this.#pieces = [all.slice(cut)];
    this.#length = all.length - cut;
  }
}

/** One user's commands that still run, or whose output was cut. */
export class Jobs {
  #kept: Job[] = [];
  #lastId = 0;

  get all(): readonly Job[] {
    return this.#kept;
  }

  create(command: string): Job {
    return new Job(command, (job) => {
      const expired = this.#kept.filter(({ running }) => !running).slice(0, -MAX_ENDED_JOBS);
      this.#kept = [...this.#kept.filter((each) => !expired.includes(each)), job];
      return ++this.#lastId;
    });
  }
}
