import { appendFile, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { isJson } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { JobCost } from './format.js';

const VERSION = 1;
export const STOPS_TO_SET_ASIDE = 3;
/** Holds many more entries than it takes to tell whether a routine is set aside. */
const TAIL_BYTES = 16_384;

export type LedgerEntry =
  /** `saves` is what the job cost with a model. */
  | { type: 'done'; saves: JobCost }
  /** `fault` is for a stop that speaks against the routine, as a denial doesn't. */
  | { type: 'stopped'; reason: string; fault: boolean }
  /** What a model spent to have it run. */
  | { type: 'spent'; cost: JobCost }
  /** A new revision, or the user's word: earlier stops no longer count against it. */
  | { type: 'renewed' }
  /** A job that was done by hand, by hashes of its calls and of the words that asked for it. */
  | { type: 'job'; calls: string; words: string[]; suggested?: boolean };

export interface RoutineRecord {
  /** Those that stopped included. */
  runs: number;
  stops: number;
  setAside: boolean;
  lastRunAt?: string;
  /** Why it last stopped, as a code. */
  lastStop?: string;
  /** Against the run that taught it. `costUsd` is absent where no price is known. */
  saved: JobCost;
}

/** What became of each run, one JSON line each. It holds no input and no result. */
export class Ledger {
  constructor(private readonly dir: string) {}

  async add(name: string, entry: LedgerEntry): Promise<void> {
    await createStateFolder(this.dir);
    // It starts a line of its own even after one that a crash cut short.
    const line = `\n${JSON.stringify({ version: VERSION, at: new Date().toISOString(), ...entry })}`;
    await appendFile(this.#pathOf(name), line, { mode: 0o600 });
  }

  async recordOf(name: string): Promise<RoutineRecord> {
    const entries = await this.read(name);
    const record: RoutineRecord = {
      runs: 0,
      stops: 0,
      setAside: isSetAside(entries),
      saved: { requests: 0, tokens: 0 },
    };
    const { saved } = record;
    const count = ({ requests, tokens, costUsd }: JobCost, sign: number): void => {
      saved.requests += sign * requests;
      saved.tokens += sign * tokens;
      if (costUsd !== undefined && (sign > 0 || saved.costUsd !== undefined))
        saved.costUsd = (saved.costUsd ?? 0) + sign * costUsd;
    };
    for (const entry of entries) {
      if (entry.type === 'spent') count(entry.cost, -1);
      if (entry.type === 'done') count(entry.saves, 1);
      if (entry.type === 'stopped') Object.assign(record, { stops: record.stops + 1, lastStop: entry.reason });
      if (entry.type === 'done' || entry.type === 'stopped')
        Object.assign(record, { runs: record.runs + 1, lastRunAt: entry.at });
    }
    return record;
  }

  async isSetAside(name: string): Promise<boolean> {
    return isSetAside(await this.read(name, TAIL_BYTES));
  }

  forget(name: string): Promise<void> {
    return rm(this.#pathOf(name), { force: true });
  }

  /** The entries in the file's last `bytes`. */
  async read(name: string, bytes = Number.POSITIVE_INFINITY): Promise<(LedgerEntry & { at: string })[]> {
    const path = this.#pathOf(name);
    const file = await open(path).catch(() => undefined);
    if (!file) return [];
    try {
      const { size } = await file.stat();
      const length = Math.min(size, bytes);
      const { buffer } = await file.read(Buffer.alloc(length), 0, length, size - length);
      const entries = buffer
        .toString()
        .split('\n')
        .filter(isJson)
        .map((line) => JSON.parse(line));
      if (entries.some((entry) => entry?.version > VERSION))
        throw new TernoError(
          'unsupported_version',
          `${path} has a newer format than this release reads. Upgrade Terno.`,
        );
      return entries.filter((entry) => entry?.version === VERSION);
    } finally {
      await file.close();
    }
  }

  #pathOf(name: string): string {
    return join(this.dir, `${name}.jsonl`);
  }
}

function isSetAside(entries: readonly LedgerEntry[]): boolean {
  const since = entries.slice(entries.findLastIndex(({ type }) => type === 'done' || type === 'renewed') + 1);
  return since.filter((entry) => entry.type === 'stopped' && entry.fault).length >= STOPS_TO_SET_ASIDE;
}
