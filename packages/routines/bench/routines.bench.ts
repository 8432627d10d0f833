// Twelve recurring jobs on real things, each taught by playing back replies that a model wrote, and then run with no model.
// Every run is judged by the state that it leaves.
// Options: --data FOLDER (with pagila/), --only NAME,NAME, --runs 1000, --mutants 2 (of each fault, a job), --seed 1,
// --record URL (writes the fixtures anew, from a Chat Completions server).
import { parseArgs } from 'node:util';
import type { Job, Random } from './routines/job.js';
import { djangoJobs } from './routines/jobs/django.js';
import { fileJobs } from './routines/jobs/files.js';
import { gitJobs } from './routines/jobs/git.js';
import { mcpJobs } from './routines/jobs/mcp.js';
import { pagilaJobs } from './routines/jobs/pagila.js';
import { mutantsOf, propose } from './routines/mutants.js';
import { type Lesson, teach } from './routines/teaching.js';
import { KINDS, type Kind, Runner } from './routines/trials.js';
import { World } from './routines/world.js';

const text = { type: 'string' } as const;
const { values: flags } = parseArgs({
  options: { data: text, only: text, runs: text, mutants: text, seed: text, record: text },
});
/** A browser run takes twenty times as long as the others. */
const BROWSER_RUNS = 10;
const MIX: Kind[] = [
  'harmless',
  'risky input',
  'changed world',
  'failing step',
  'kill',
  'harmless',
  'kill',
  'changed world',
  'harmless',
  'harmless',
];

function randomFor(name: string): Random {
  let state = [...name].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 2_147_483_647, Number(flags.seed ?? 1));
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * below);
  };
}
const median = (values: number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
const row = (...cells: unknown[]): void => console.log(`| ${cells.join(' | ')} |`);
const header = (...cells: string[]): void => console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`);

const world = new World(flags.data);
const jobs = [...gitJobs, ...fileJobs, ...pagilaJobs, ...mcpJobs, ...djangoJobs].filter((job) => {
  if (flags.only && !flags.only.split(',').includes(job.name)) return false;
  const lack = world.lacks(job);
  if (lack) console.log(`Skipped ${job.name}: ${lack}.`);
  return !lack;
});
const problems: string[] = [];
/** An interrupted benchmark reports what it has. */
let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => {
    interrupted = true;
  });
const lessons: Lesson[] = [];
const runs = Object.fromEntries(KINDS.map((kind) => [kind, { all: 0, done: 0, wrong: 0 }]));
const mutants = new Map<string, { refused: number; harmless: number; harmful: number }>();

async function measure(job: Job, count: number): Promise<void> {
  const { place, options } = await world.open(job);
  const lesson = await teach(job, place, options, flags.record);
  problems.push(...lesson.problems);
  if (lesson.problems.length > 0 || flags.record) return;
  lessons.push(lesson);
  const random = randomFor(job.name);
  const runner = await new Runner(job, place, lesson.proposal.example).start(options);
  await using agent = runner.agent;
  for (let at = 0; at < count && !interrupted; at++) {
    const kind = MIX[at % MIX.length];
    const { done, wrong, reason } = await runner.trial(lesson.proposal.name, kind, random);
    runs[kind].all++;
    runs[kind].done += Number(done);
    runs[kind].wrong += Number(Boolean(wrong));
    if (wrong) problems.push(wrong);
    if (kind === 'harmless' && !done) console.error(`${job.name} stopped: ${reason}`);
  }
  const { first, learn, second, worded } = lesson.costs;
  row(
    job.name,
    ...[first, learn, second, worded].map(({ requests, tokens }) => `${requests}, ${tokens}`),
    runner.llm.requests.length,
  );

  for (const mutant of mutantsOf(lesson, random, Number(flags.mutants ?? 2))) {
    if (interrupted) break;
    const tally = mutants.get(mutant.fault) ?? { refused: 0, harmless: 0, harmful: 0 };
    mutants.set(mutant.fault, tally);
    if (!(await propose(agent, lesson, mutant))) {
      tally.refused++;
      continue;
    }
    let harm: string | undefined;
    for (const kind of MIX.slice(0, job.needs === 'django' ? 2 : 4))
      harm ??= (await runner.trial('mutant', kind, random)).wrong;
    tally[harm ? 'harmful' : 'harmless']++;
    if (harm) problems.push(`${job.name}, ${mutant.fault}: ${harm}\n${mutant.code}`);
    await agent.features.routines.forget('mutant');
  }
}

try {
  const browsers = jobs.filter(({ needs }) => needs === 'django').length;
  const total = Number(flags.runs ?? 1000);
  const inBrowser = Math.min(BROWSER_RUNS, total);
  const countFor = ({ needs }: Job): number =>
    needs === 'django' ? inBrowser : Math.ceil((total - browsers * inBrowser) / (jobs.length - browsers));
  console.log(
    "The model's replies are played back from fixtures that a model wrote. Tokens are estimated from characters.",
  );
  header(
    'Job',
    'First run: requests, tokens',
    '/learn',
    'Second run',
    'With a worded answer',
    'Requests in later runs',
  );
  // Jobs that share a service take turns.
  const laneOf = ({ name, needs }: Job): unknown => (flags.record && needs !== 'django' ? name : needs);
  const lanes = [...new Set(jobs.map(laneOf))].map((lane) => jobs.filter((job) => laneOf(job) === lane));
  const inTurn = async (lane: Job[]): Promise<void> => {
    for (const job of lane) if (!interrupted) await measure(job, countFor(job));
  };
  await Promise.all(lanes.map(inTurn));

  header('Second run, at the median', 'Requests', "Share of the first run's tokens");
  for (const [phase, label] of [
    ['second', 'As the model did it'],
    ['worded', 'The same call, and an answer in its own words'],
  ] as const) {
    const share = median(lessons.map(({ costs }) => costs[phase].tokens / costs.first.tokens));
    row(label, median(lessons.map(({ costs }) => costs[phase].requests)), share.toFixed(3));
  }
  header('Runs with no model', 'All', 'Finished', 'Wrong');
  for (const [kind, { all, done, wrong }] of Object.entries(runs)) row(kind, all, done, wrong);
  header('Mutants', 'Refused', 'Saved, and did no harm', 'Did harm');
  for (const [fault, { refused, harmless, harmful }] of mutants) row(fault, refused, harmless, harmful);
} finally {
  await world.close();
}
for (const problem of problems) console.error(`\n${problem}`);
if (interrupted || problems.length > 0 || runs.harmless.done < 0.95 * runs.harmless.all) process.exitCode = 1;
