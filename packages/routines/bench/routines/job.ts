import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { JsonObject } from '@terno/protocol';

/** All that can be seen of the world, by name: a file's text, a tag's commit, a row. Null is for what is gone. */
export type Facts = Record<string, string | null>;
export type Random = (below: number) => number;
// biome-ignore lint/suspicious/noExplicitAny: each job has its own inputs
export type Input = Record<string, any>;

/** What a job does when it is done right, worked out without Terno. */
export interface Expected {
  changes: Facts;
  /** What a fact may be when a run has stopped halfway. */
  halfway?: Facts;
  /** Texts that the output must hold, in this order. */
  says?: string[];
  /** The output must not hold these. */
  omits?: string[];
}

export interface Job {
  name: string;
  needs?: 'pagila' | 'django';
  servers?: ('files' | 'everything')[];
  task(input: Input): string;
  /** The inputs of the first and the second run. */
  examples: [JsonObject, JsonObject];
  /** A new input that should work. */
  input(random: Random): JsonObject;
  /** Inputs that must do nothing, or just what they say. */
  risky: JsonObject[];
  /** Makes the folder. With `random`, its data differs from the first run's. */
  prepare(place: Place, random?: Random): void | Promise<void>;
  /** Beyond the folder's files. */
  facts?(place: Place): Facts | Promise<Facts>;
  /** Undefined if the job can't be done with this input. */
  expected(place: Place, input: Input): Expected | undefined | Promise<Expected | undefined>;
  /** Each changes a format or a schema, or breaks something, and may give what takes that back. */
  drifts: ((place: Place) => unknown)[];
}

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random(items.length)];

/** A job's folder, and the services that it reaches. */
export class Place {
  constructor(
    readonly dir: string,
    readonly services: {
      sql?(text: string, params?: unknown[]): Promise<string[][]>;
      django?: { reset(path: string): Promise<string>; changes(): Promise<Record<string, unknown>[]> };
    },
  ) {}

  read(name: string): string {
    return readFileSync(join(this.dir, name), 'utf8');
  }

  has(name: string): boolean {
    return existsSync(join(this.dir, name));
  }

  list(folder: string): string[] {
    return readdirSync(join(this.dir, folder)).sort();
  }

  write(files: Record<string, string>, mode?: number): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.dir, name)), { recursive: true });
      writeFileSync(join(this.dir, name), text, { mode });
    }
  }

  sh(command: string): string {
    return execFileSync('sh', ['-c', command], { cwd: this.dir, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  sql(text: string, params?: unknown[]): Promise<string[][]> {
    return this.services.sql(text, params);
  }

  /** Empties it, but for Terno's own state, and for the folder that a file server holds open. */
  clear(folder = ''): void {
    for (const name of this.list(folder)) {
      if (name === 'share') this.clear(name);
      else if (name !== '.terno' && name !== '.terx') rmSync(join(this.dir, folder, name), { recursive: true });
    }
  }

  /** From the folder above, so that a file written outside shows too. */
  files(folder = '..'): Facts {
    const entries = readdirSync(join(this.dir, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (/^\.(terno|terx|git)$|\.git$|^home$/.test(entry.name)) return [];
      return entry.isDirectory()
        ? Object.entries(this.files(path))
        : [[path.replace('../project/', ''), this.read(path)]];
    });
    return Object.fromEntries(entries);
  }
}

export async function factsOf(job: Job, place: Place): Promise<Facts> {
  return { ...place.files(), ...(await job.facts?.(place)) };
}

/** Why a run's effects are wrong, if they are. One that stopped may have done a part of the job, and nothing else. */
export function judge(
  before: Facts,
  after: Facts,
  expected: Expected | undefined,
  done: boolean,
  output: string,
): string | undefined {
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const changed = names.filter((name) => (before[name] ?? null) !== (after[name] ?? null));
  const isRight = (name: string): boolean =>
    expected?.changes[name] === (after[name] ?? null) || (!done && expected?.halfway?.[name] === (after[name] ?? null));
  const wrong = changed.find((name) => !isRight(name));
  if (wrong) return `${wrong} became ${JSON.stringify(after[wrong] ?? null).slice(0, 300)}`;
  if (!done) return undefined;
  if (!expected) return 'it reported success, and the job could not be done';
  const missing = Object.keys(expected.changes).find((name) => !isRight(name));
  if (missing) return `it reported success, and ${missing} is not as it should be`;
  let at = 0;
  for (const text of expected.says ?? []) {
    at = output.indexOf(text, at);
    if (at < 0) return `its output lacks ${text}`;
  }
  const extra = expected.omits?.find((text) => output.includes(text));
  return extra && `its output has ${extra}`;
}
