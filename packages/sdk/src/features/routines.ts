import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { counted, dollars } from '@terno/internal/messages/wording';
import { type Plugin, TernoError } from '@terno/protocol';
import type { RoutineLibrary, RoutineLibraryOptions, RoutinesOptions } from '@terno/routines';
import type { Config } from '../config/load-config.js';
import { trackedIn } from '../config/tracked-files.js';
import type { Findings } from '../doctor.js';
import type { CommandReply, Invocation } from '../session/command.js';
import type { Assembly, Feature } from './feature.js';

export interface RoutinesFeatureOptions extends Pick<RoutinesOptions, 'limits' | 'suggest'> {
  /** Default: `.terno/routines`. */
  dir?: string;
}

const LEARN = `Save the job that you did in the last turns as a routine, with save_routine. Do none of its effects again.
- Make an input of each value that will differ next time, with a pattern or enum where one is natural.
- Keep the calls that the job needs, as you made them and in that order. Leave out the looking around.
- Work out in the code whatever you worked out yourself, from the calls that gave you the facts. If another read would suit every later run better, make that read now, and use it.
- In the code, read_file gives the text with no line numbers, run_sql's rows are arrays, and an MCP tool gives its structured result or else its text. A failed call, command or workflow throws, so it needs no check.
- If a second run should replace the report that it writes, give write_file overwrite: true.
- Put values in commands with sh\`...\`, and in queries with params.
- Nobody will watch it. Throw an error where the job should not go on, before its effects: a look-up finds nothing or several, or a line has a form that you did not expect.
- Return what the user wants to see: for a query, its { columns, rows }.
If the job needs judgment each time, say so and save nothing.`;

export const routinesFeature: Feature = {
  name: 'routines',
  setup,
  check,
  commands: [
    {
      name: 'learn',
      argumentHint: '[name or wishes]',
      description: 'save the last job as a routine, which runs with no model',
      run: learn,
    },
    { name: 'routines', description: 'list the routines, and what they have saved', anytime: true, run: list },
  ],
};

/** The routines of an agent with this configuration. */
export async function openProjectRoutines(
  config: Config,
  { dir }: Pick<RoutinesFeatureOptions, 'dir'> = {},
): Promise<RoutineLibrary> {
  const { RoutineLibrary } = await import('@terno/routines');
  if (dir !== undefined) return new RoutineLibrary({ dir: resolve(config.workdir, dir) });
  const { stateDir, folders, root } = config.project;
  const owner = folders.find((each) => each === dirname(stateDir)) ?? root;
  return new RoutineLibrary({ dir: join(stateDir, 'routines'), root: owner, trusts: trustFor(config) });
}

/** Each routine's runs and stops, and what it has saved, under a header. */
export async function ledgerRows(library: RoutineLibrary, onProblem: (error: TernoError) => void): Promise<string[][]> {
  const { signatureOf } = await import('@terno/routines/manage');
  const rows = (await library.list(onProblem)).map(async (routine) => {
    const { runs, stops, setAside, saved } = await library.recordOf(routine.name);
    const counts = [runs, stops, saved.requests, saved.tokens].map((count) => Math.round(count).toLocaleString('en'));
    const money = saved.costUsd === undefined ? '-' : dollars(saved.costUsd);
    return [signatureOf(routine), ...counts, money, `${setAside ? '(set aside) ' : ''}${routine.description}`];
  });
  const header = ['Routine', 'Runs', 'Stops', 'Requests saved', 'Tokens saved', 'Money saved', ''];
  return rows.length > 0 ? [header, ...(await Promise.all(rows))] : [];
}

async function setup({ config, options, features }: Assembly): Promise<Plugin[]> {
  if (options.routines === false || (options.coding === false && !options.routines)) return [];
  const { dir, ...given } = options.routines ?? {};
  features.routines = await openProjectRoutines(config, { dir });
  const { routines } = await import('@terno/routines');
  return [routines({ ...given, workdir: config.workdir, library: features.routines })];
}

/** One that git tracks came with the clone. It is trusted by what is committed, so a pull asks again and the agent's own saves don't. */
function trustFor({ trusts, project }: Config): NonNullable<RoutineLibraryOptions['trusts']> {
  const listings = new Map<string, { at: number; files: ReturnType<typeof trackedIn> }>();
  return async ({ path, routine }) => {
    const dir = dirname(path);
    let listing = listings.get(dir);
    if (!listing || (await stat(path)).ctimeMs >= listing.at)
      listing = { at: Date.now(), files: trackedIn(dir, project.root, (name) => name.endsWith('.yaml')) };
    listings.set(dir, listing);
    const tracked = (await listing.files).find(({ name }) => name === basename(path));
    if (!tracked) return true;
    const tools = [...new Set(routine.bounds.map(({ tool }) => tool))].join(', ');
    return trusts({
      path,
      content: tracked.entry,
      effects: [`offer and run the routine ${routine.name}, which calls ${tools}`],
    });
  };
}

async function check(config: Config): Promise<Findings> {
  const problems: Findings = [];
  const library = await openProjectRoutines(config);
  const all = await library.list(({ message }) => problems.push({ status: 'warning', message }));
  return [{ status: 'ok', message: `${counted(all.length, 'routine')} in ${library.dir}` }, ...problems];
}

function libraryOf({ session }: Invocation): RoutineLibrary {
  const library = session.agent.features.routines;
  if (!library) throw new TernoError('configuration', 'Routines are off in this agent.');
  return library.forUser(session.conversation.user);
}

function learn(invocation: Invocation): CommandReply {
  libraryOf(invocation);
  const { args, session } = invocation;
  if (!session.conversation.messages.some(({ role }) => role === 'tool'))
    throw new TernoError(
      'invalid_input',
      'There is no job to learn yet. Have the agent do it once, and then use /learn.',
    );
  const said = `Save that as a routine${args ? `: ${args}` : '.'}`;
  return {
    send: [
      { type: 'text', text: said },
      { type: 'text', text: LEARN, source: 'routines' },
    ],
  };
}

async function list(invocation: Invocation): Promise<CommandReply> {
  const problems: string[] = [];
  const rows = await ledgerRows(libraryOf(invocation), ({ message }) => problems.push(message));
  if (rows.length > 0) return { show: [{ type: 'rows', rows }, ...problems] };
  return { show: problems.length > 0 ? problems : ['No routines yet. After a job that will come again, use /learn.'] };
}
