import { once } from 'node:events';
import { printable } from '@terno/internal/text';
import type { TernoError } from '@terno/protocol';
import type { RoutineLibrary } from '@terno/routines';
import { outlineOf, testRoutine } from '@terno/routines/manage';
import { ledgerRows, openProjectRoutines } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printTable } from '../output/print.js';
import { version } from '../version.js';
import { withoutModel } from './run-routine.js';

const NONE = 'No routines yet. After a job that will come again, type /learn in the chat.';

async function open(context: CommandContext): Promise<RoutineLibrary> {
  return openProjectRoutines(await context.config());
}

/** An untrusted file has had its warning. */
function warnOf({ notice }: CommandContext): (error: TernoError) => void {
  return ({ code, message }) => code === 'untrusted' || notice(message, 'warning');
}

function report({ flags }: CommandContext, json: unknown, lines: readonly string[]): number {
  if (flags.json) printJson(json);
  else for (const line of lines) print(printable(line));
  return EXIT.done;
}

export async function list(context: CommandContext): Promise<number> {
  const library = await open(context);
  if (context.flags.json) {
    const all = (await library.list(warnOf(context))).map(async ({ name, description, revision, inputs, taught }) => ({
      name,
      description,
      revision,
      inputs,
      taught,
      ...(await library.recordOf(name)),
    }));
    return report(context, await Promise.all(all), []);
  }
  const leftOut: TernoError[] = [];
  const rows = await ledgerRows(library, (error) => leftOut.push(error));
  leftOut.forEach(warnOf(context));
  if (rows.length > 0) printTable(rows);
  else if (leftOut.length === 0) print(NONE);
  return EXIT.done;
}

export async function show(context: CommandContext, name: string): Promise<number> {
  const library = await open(context);
  // Reading it is how one decides to trust it.
  const routine = (await library.find(name)) ?? (await library.load(name));
  const record = await library.recordOf(name);
  const { runs, stops, lastStop, setAside } = record;
  const history = `Revision ${routine.revision}, in ${library.pathOf(name)}. Runs: ${runs}. Stops: ${stops}${lastStop ? ` (the last: ${lastStop})` : ''}.`;
  const aside = setAside ? [`It is set aside. To bring it back: terno routines restore ${name}`] : [];
  return report(context, { ...routine, ...record }, [outlineOf(routine), '', history, ...aside]);
}

export async function test(context: CommandContext, name: string): Promise<number> {
  const library = await open(context);
  const results: { name?: string; passed: boolean; problem?: string }[] = [];
  const routines = name
    ? [await library.load(name)]
    : await library.list(({ message }) => results.push({ passed: false, problem: message }));
  for (const routine of routines) {
    const problem = await testRoutine(routine);
    results.push({ name: routine.name, passed: !problem, problem });
  }
  const lines = results.map(({ name, problem }) =>
    name ? `${name}: ${problem ? `failed. ${problem}` : 'passed'}` : `${problem}`,
  );
  report(context, results, lines.length > 0 ? lines : [NONE]);
  return results.every(({ passed }) => passed) ? EXIT.done : EXIT.failed;
}

export async function forget(context: CommandContext, name: string): Promise<number> {
  await (await open(context)).forget(name);
  return report(context, { forgotten: name }, [`Forgot ${name}.`]);
}

export async function restore(context: CommandContext, name: string): Promise<number> {
  await (await open(context)).restore(name, { workdir: (await context.config()).workdir });
  return report(context, { restored: name }, [`${name} can run again.`]);
}

/** Nobody can be asked here, so the permission flags and rules decide each step. */
export async function serve(context: CommandContext): Promise<number> {
  const routines = await (await open(context)).list(warnOf(context));
  const options = withoutModel(routines, await context.config());
  const agent = await context.createAgent({ ...options, conversations: false, prompter: undefined });
  try {
    const { serveRoutines } = await import('@terno/routines/mcp');
    const server = serveRoutines({
      routines,
      version: version(),
      run: (name, input, signal) => agent.runRoutine(name, input, { signal }),
    });
    await once(process.stdin, 'end', { signal: context.signal }).catch(() => {});
    await server.close();
    return EXIT.done;
  } finally {
    await agent.close();
  }
}
