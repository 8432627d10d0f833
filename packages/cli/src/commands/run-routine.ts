import { batchSummary } from '@terno/internal/batch/summary';
import { isObject } from '@terno/internal/is-object';
import { messageOf, printable } from '@terno/internal/text';
import { type JsonObject, type JsonValue, type LLMClient, TernoError } from '@terno/protocol';
import type { Routine } from '@terno/routines';
import { inputFromText, listSteps, tableOf } from '@terno/routines/manage';
import { type Config, type CreateAgentOptions, openProjectRoutines, type TernoAgent } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { callTitle } from '../output/activity.js';
import { print, printAside, printError, printJson, stderrColors, stdoutColors } from '../output/print.js';
import { oneLine } from '../output/rows.js';
import { tableLines } from '../output/table.js';
import { startAgent, type Watcher } from '../session.js';

export interface RunFlags {
  var?: string[];
  each?: string;
  results?: string;
  retry?: string;
}

const NO_MODEL: LLMClient = {
  provider: 'none',
  model: 'none',
  limits: { contextWindow: 1_000_000, maxOutputTokens: 1 },
  stream() {
    throw new TernoError('configuration', 'A routine runs with no model, and one of its tools asked for one.');
  },
};

/** An agent that needs no key, and starts only what these routines call. */
export function withoutModel(routines: readonly Routine[], { settings }: Config): CreateAgentOptions {
  const uses = (prefix: string): boolean =>
    routines.some(({ bounds }) => bounds.some(({ tool }) => tool.startsWith(prefix)));
  return {
    llm: NO_MODEL,
    fallback: [],
    memory: false,
    embedder: false,
    // A rule for this call would fit only this input, and a wider one more than the routine's bounds do.
    permissions: {
      hint: 'To allow it, run again with --yes, which here allows only the calls that were approved for the routine. `terno routines show` lists them.',
    },
    ...(!uses('mcp__') && { mcp: false }),
    ...(!uses('run_python') && !uses('export_file') && !settings.sandboxBash && { sandbox: false }),
    ...(uses('browser_') && { browser: true }),
  };
}

export async function runRoutine(context: CommandContext, name: string, flags: RunFlags): Promise<number> {
  let agent: TernoAgent | undefined;
  try {
    if (!flags.each && (flags.results ?? flags.retry))
      throw new TernoError('invalid_input', '--results and --retry are for a batch. Add --each.');
    const config = await context.config();
    const routine = await (await openProjectRoutines(config)).load(name);
    const input = inputFromText(routine, variablesOf(flags.var));
    // A batch has its own record, and would bury the saved conversations under its rows.
    const options = { ...withoutModel([routine], config), ...(flags.each && { conversations: false as const }) };
    agent = await startAgent(context, watcherOf(context, !flags.each), options);
    return await (flags.each
      ? runEach(context, agent, name, input, { ...flags, each: flags.each })
      : runOnce(context, agent, name, input));
  } catch (error) {
    const code = error instanceof TernoError ? error.code : 'internal';
    if (context.flags.json) printJson({ status: 'stopped', reason: { code, message: messageOf(error) }, steps: [] });
    throw error;
  } finally {
    await agent?.close();
  }
}

function variablesOf(pairs: readonly string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const at = pair.indexOf('=');
    if (at < 1) throw new TernoError('invalid_input', `--var takes NAME=VALUE, not "${pair}".`);
    return [pair.slice(0, at), pair.slice(at + 1)] as const;
  });
  const twice = entries.find(([name], at) => entries.findIndex(([other]) => other === name) !== at);
  if (twice)
    throw new TernoError(
      'invalid_input',
      `--var ${twice[0]} is given twice. For a list, separate its items with commas.`,
    );
  return Object.fromEntries(entries);
}

function watcherOf({ flags, notice }: CommandContext, showsSteps: boolean): Watcher {
  return {
    previewed: new Set(),
    show(event) {
      if (flags.events && event.type !== 'run_end') printJson(event);
      if (event.type === 'notice') notice(event.message, event.level);
      if (event.type !== 'tool_call' || event.call.name === 'run_routine' || !showsSteps || flags.quiet || flags.events)
        return;
      printAside(`${stderrColors.cyan('●')} ${callTitle(event.call, 'main', { colors: stderrColors })}`);
    },
  };
}

/** The user is the one who reads this, so personal values are shown as they are. */
function revealed<Value>(agent: TernoAgent, value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? agent.reveal(each) : each));
}

async function runOnce(
  { flags, signal, notice }: CommandContext,
  agent: TernoAgent,
  name: string,
  input: JsonObject,
): Promise<number> {
  const { state, approvals: _approvals, ...raw } = await agent.runRoutine(name, input, { signal });
  const result = revealed(agent, raw);
  const { status, output, reason, steps, hadEffects } = result;
  if (flags.json || flags.events) printJson({ ...result, conversationId: state.id });
  else if (output !== undefined) for (const line of linesOf(output)) print(line);
  if (status === 'done') {
    if (output === undefined) notice(`${name} is done.`);
    return EXIT.done;
  }
  printError(`${name} stopped. ${reason?.message}`);
  if (steps.length > 0) printAside(printable(listSteps(steps)));
  else if (!hadEffects) printAside('Nothing was done.');
  if (hadEffects) notice('A new run starts over, and repeats what this one did.');
  if (signal.aborted) return EXIT.interrupted;
  if (hadEffects || ['changed', 'shape_changed', 'bad_value'].includes(reason?.code ?? ''))
    notice(`To have the agent carry on from there: terno chat --resume ${state.id.slice(0, 8)}`);
  return EXIT.failed;
}

function linesOf(value: JsonValue): string[] {
  const table = tableOf(value);
  if (table)
    return tableLines(
      { type: 'table', sql: '', note: '', ...table },
      stdoutColors,
      process.stdout.columns || undefined,
    );
  if (isObject(value) && Object.values(value).some((each) => tableOf(each as JsonValue)))
    return Object.entries(value).flatMap(([name, each]) => [
      stdoutColors.bold(`${oneLine(name)}:`),
      ...linesOf(each as JsonValue),
    ]);
  const text = typeof value === 'string' ? value.trimEnd() : JSON.stringify(value, null, 2);
  return [process.stdout.isTTY ? printable(text) : text];
}

async function runEach(
  { flags, signal, notice }: CommandContext,
  agent: TernoAgent,
  name: string,
  input: JsonObject,
  { each: file, results: resultsPath, retry }: RunFlags & { each: string },
): Promise<number> {
  let count = 0;
  const batch = await agent.runRoutineBatch(name, {
    file,
    input,
    resultsPath,
    retry: retry?.split(',').map(Number),
    signal,
    onNote: notice,
    onRow({ line, status, earlier, reasons, outputs: { output } }, total) {
      count++;
      const details = [
        ...reasons.map(({ message }) => message),
        typeof output === 'string' ? output : (JSON.stringify(output) ?? ''),
      ];
      const text = `[${count}/${total}] line ${line}: ${status.replace('_', ' ')}${earlier ? ' (earlier)' : ''}  ${oneLine(agent.reveal(details.join(' ')), 600)}`;
      if (status !== 'pending') notice(text.trimEnd(), status === 'done' ? 'info' : 'warning');
    },
  });
  if (flags.json) printJson(revealed(agent, batch));
  else for (const line of batchSummary(batch.results, batch.resultsPath)) print(printable(line));
  return batch.results.every(({ status }) => status === 'done')
    ? EXIT.done
    : signal.aborted
      ? EXIT.interrupted
      : EXIT.failed;
}
