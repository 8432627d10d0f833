import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { isObject } from '@terno/internal/is-object';
import { TernoError } from '@terno/protocol';
import { checkOut, patchOf } from './checkout.js';
import { readRecords } from './records.js';
import type { EvalReport } from './report.js';
import { chosen, type EvalOptions, runEval } from './run.js';
import type { EvalTask } from './task.js';

export interface SweBenchOptions extends Omit<EvalOptions, 'tasks'> {
  /** A `.json` or `.jsonl` file of instances. */
  instances: string;
  /** A folder with a clone of each repository, as `OWNER/NAME` or `OWNER__NAME`. They are only read. */
  repos: string;
  outDir: string;
}

export interface SweBenchReport extends EvalReport {
  /** The predictions files, one for each repeat. */
  predictions: string[];
}

/** All that is read of an instance. The agent never sees its patch, tests or hints. */
const FIELDS = {
  instance_id: { pattern: /\S/, wanted: 'text' },
  repo: { pattern: /^\w[\w.-]*\/(?!\.+$)[\w.-]+$/, wanted: 'OWNER/NAME' },
  base_commit: { pattern: /^[\da-f]{40}$/, wanted: "a commit's 40 hexadecimal digits" },
  problem_statement: { pattern: /\S/, wanted: 'text' },
};
type Instance = Record<keyof typeof FIELDS | 'id', string>;

export async function predictSweBench({ instances, repos, ...options }: SweBenchOptions): Promise<SweBenchReport> {
  const tasks = chosen(await readInstances(instances), options.only).map((instance) => taskOf(instance, repos));
  const report = await runEval({ ...options, tasks });
  const predictions: string[] = [];
  for (let repeat = 1; repeat <= report.repeats; repeat++) {
    const path = join(options.outDir, repeat === 1 ? 'predictions.jsonl' : `predictions-${repeat}.jsonl`);
    const lines = report.results
      .filter((result) => result.repeat === repeat && result.status !== 'error')
      .map(({ id, output }) => ({ instance_id: id, model_name_or_path: report.agent, model_patch: output }));
    await writeAtomic(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    predictions.push(path);
  }
  return { ...report, predictions };
}

async function readInstances(path: string): Promise<Instance[]> {
  const records = await readRecords(path, { formats: ['jsonl', 'json'], maxMegabytes: 500 });
  return records.map(({ value, place }) => {
    const fields = isObject(value) ? value : {};
    for (const [name, { pattern, wanted }] of Object.entries(FIELDS)) {
      const field = fields[name];
      if (typeof field !== 'string' || !pattern.test(field))
        throw new TernoError('invalid_input', `${path}, ${place}: ${name} must be ${wanted}.`);
    }
    return { ...fields, id: fields.instance_id } as Instance;
  });
}

function taskOf({ id, repo, base_commit: commit, problem_statement: problem }: Instance, repos: string): EvalTask {
  const places = [repo, repo.replace('/', '__')].map((name) => resolve(repos, name));
  const repository = places.find((place) => existsSync(place));
  if (!repository)
    throw new TernoError(
      'not_found',
      `${id} needs a clone of ${repo}. Get it with: git clone https://github.com/${repo} ${places[0]}`,
    );
  return {
    id,
    prompt: [
      `This folder holds ${repo} at commit ${commit}. Change its source so that the issue below is resolved.`,
      'Its dependencies may not be installed. Delete any scratch files before you finish.',
      `<issue>\n${problem}\n</issue>`,
    ].join('\n\n'),
    setup: (folder) => checkOut({ repository, commit }, folder),
    collect: (folder) => patchOf({ repository, commit }, folder),
  };
}
