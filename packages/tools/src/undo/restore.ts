import { mkdir, rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Message, TernoError } from '@terno/protocol';
import { withLock } from '../files/lock.js';
import { statsOf } from '../files/stats.js';
import { contentAt, type FileState, isSame, putContent, stateOf } from './file-state.js';
import { callKey, Journal } from './journal.js';
import { type Change, changeOf, statesOf, type Turn } from './turn.js';
import type { UndoOptions, UndoResult } from './undo.js';

const MAX_NAMED = 20;

/** One file's way back. */
interface Step {
  path: string;
  from: FileState;
  to: FileState;
}

type Plan = [Turn, Step[]];

export async function undoLast(options: UndoOptions): Promise<UndoResult> {
  for await (const turn of turnsOf(options)) if (!turn.facts.undone) return undo([turn], options);
  return { restored: [], removed: [], skipped: [] };
}

export async function undoFrom(
  options: UndoOptions & { messages: readonly Message[]; from: number },
): Promise<UndoResult> {
  const keysIn = (messages: readonly Message[]): string[] =>
    messages.flatMap(({ role, content }) =>
      role === 'assistant' ? content.flatMap((part) => (part.type === 'tool_call' ? callKey(part) : [])) : [],
    );
  const [kept, dropped] = [
    keysIn(options.messages.slice(0, options.from)),
    keysIn(options.messages.slice(options.from)),
  ];
  const turns: Turn[] = [];
  for await (const turn of turnsOf(options)) {
    const { calls, undone } = turn.facts;
    if (undone && !calls.some((key) => dropped.includes(key))) continue;
    if (dropped.length === 0) break;
    if (calls.length === 0) {
      const problem =
        "Nothing was changed, since a turn's edits can't be placed in the conversation: it crashed, or ran in an older release.";
      if (turns.length > 0) break;
      throw new TernoError('conflict', `${problem} Undo it alone first.`);
    }
    if (!calls.some((key) => dropped.includes(key))) {
      // One that is in neither part ran in the original, after this conversation was forked from it.
      if (calls.some((key) => kept.includes(key))) break;
      continue;
    }
    if (calls.some((key) => !dropped.includes(key) && kept.includes(key)))
      throw new TernoError(
        'invalid_input',
        'That message was sent in the middle of a turn. Go back to the one that began it.',
      );
    for (const key of calls) if (dropped.includes(key)) dropped.splice(dropped.lastIndexOf(key), 1);
    if (!undone) turns.push(turn);
  }
  return undo(turns, options);
}

export async function redoLast(options: UndoOptions): Promise<UndoResult> {
  const result: UndoResult = { restored: [], removed: [], skipped: [] };
  let last: Turn | undefined;
  for await (const turn of turnsOf(options))
    if ((turn.facts.undone?.at ?? 0) > (last?.facts.undone?.at ?? 0)) last = turn;
  if (!last?.facts.undone) return result;
  const steps = await stepsBack(last.facts.undone.changes, new Map(), result);
  refuseConflicts('redone', result, options);
  await checkContents(last, steps);
  await apply(last, steps, result, foldersOf(last.facts.undone.changes));
  last.facts.undone = undefined;
  await last.save();
  return result;
}

function turnsOf({ undoDir, conversationId, origins = [] }: UndoOptions): AsyncGenerator<Turn> {
  return new Journal(undoDir).turns([conversationId, ...origins]);
}

/** The latest turn comes first. Everything is checked before anything is touched. */
async function undo(turns: readonly Turn[], options: UndoOptions): Promise<UndoResult> {
  const result: UndoResult = { restored: [], removed: [], skipped: [] };
  const states = new Map<string, FileState | undefined>();
  const whole: Plan[] = [];
  for (const turn of turns) whole.push([turn, await stepsBack(turn.changes, states, result)]);
  refuseConflicts('undone', result, options);
  const plans = await withoutKept(whole, result, options);
  for (const [turn, steps] of plans) await checkContents(turn, steps);
  if (turns.length > 0) await new Journal(options.undoDir).prepare();

  let at = 0;
  for (const [turn, steps] of plans) {
    // What is about to be overwritten is kept first, whoever wrote it.
    for (const { path } of steps) {
      const content = await contentAt(path);
      if (content) await turn.keep(content.bytes);
    }
    const changes: Change[] = [];
    for (const { path, from, to } of steps) changes.push(changeOf(path, from, to, to ? foldersFor(path) : []));
    await apply(turn, steps, result, foldersOf(turn.changes));
    at = Math.max(at + 1, Date.now());
    turn.facts.undone = { at, changes };
    await turn.save();
    if (turn.facts.ranCommands) result.uncovered = [...(result.uncovered ?? []), ...turn.facts.uncovered];
  }
  return result;
}

async function withoutKept(plans: Plan[], result: UndoResult, { keep }: UndoOptions): Promise<Plan[]> {
  const doubtful = plans.flatMap(([{ facts }, steps]) => {
    const marked = new Set(facts.doubtful);
    return steps.map(({ path }) => path).filter((path) => marked.has(path));
  });
  const kept = new Set(doubtful.length > 0 ? await keep?.([...new Set(doubtful)]) : []);
  result.skipped = [...new Set([...result.skipped, ...kept])];
  return plans.map(([turn, steps]) => [turn, steps.filter(({ path }) => !kept.has(path))]);
}

/** `states` has what later turns' steps will have left. A file that can't be led back is added to `skipped`. */
async function stepsBack(
  changes: readonly Change[],
  states: Map<string, FileState | undefined>,
  { skipped }: UndoResult,
): Promise<Step[]> {
  const histories = new Map<string, ReturnType<typeof statesOf>[]>();
  for (const change of changes) histories.set(change.path, [...(histories.get(change.path) ?? []), statesOf(change)]);
  const steps: Step[] = [];
  for (const [path, history] of histories) {
    if (!states.has(path)) {
      const content = await contentAt(path);
      states.set(path, content === undefined ? undefined : stateOf(content));
    }
    const from = states.get(path);
    const first = history[0]?.before ?? null;
    // A file tool may have come first, and a command have changed the mode or removed the file later.
    const { kind, mode } = history.find(({ before }) => before?.kind)?.before ?? {};
    const to = first && { ...first, kind, mode };
    if (isSame(from, to)) continue;
    if (from !== undefined && leadsBack(from, history)) {
      steps.push({ path, from, to });
      states.set(path, to);
    } else if (!skipped.includes(path)) skipped.push(path);
  }
  return steps;
}

/** Whether the journal accounts for every step to this state. A change may not have landed, if the process was killed. */
function leadsBack(current: FileState, history: readonly ReturnType<typeof statesOf>[]): boolean {
  let state = current;
  for (const { before, after } of history.toReversed()) {
    if (!isSame(state, after) && !isSame(state, before)) return false;
    state = before;
  }
  return true;
}

function foldersOf(changes: readonly Change[]): string[] {
  return changes.flatMap(({ folders }) => folders);
}

/** The folders that have to be made for a file, also where another file is in the way of one. */
function foldersFor(path: string): string[] {
  const folder = dirname(path);
  return folder === path || statsOf(folder)?.isDirectory() ? [] : [folder, ...foldersFor(folder)];
}

function refuseConflicts(verb: string, { skipped }: UndoResult, { skipConflicts }: UndoOptions): void {
  if (skipped.length === 0 || skipConflicts) return;
  const names =
    skipped.slice(0, MAX_NAMED).join(', ') +
    (skipped.length > MAX_NAMED ? `, and ${skipped.length - MAX_NAMED} more` : '');
  throw new TernoError(
    'undo_conflict',
    `Nothing was ${verb}, since later edits would be lost in: ${names}. Revert those edits first, or restore the files by hand.`,
  );
}

async function checkContents(turn: Turn, steps: readonly Step[]): Promise<void> {
  for (const { to } of steps) if (to) await turn.content(to.hash);
}

/** Removals come first, since a file may have to take the place of a folder, or the reverse. */
async function apply(
  turn: Turn,
  steps: readonly Step[],
  result: UndoResult,
  folders: readonly string[] = [],
): Promise<void> {
  const take = async ({ path, from, to }: Step): Promise<void> => {
    const content = to && { bytes: await turn.content(to.hash), kind: to.kind, mode: to.mode };
    const put = async (): Promise<boolean> => {
      const now = await contentAt(path);
      if (now === undefined || !isSame(stateOf(now), from)) return false;
      await putContent(path, content);
      return true;
    };
    const done = await mkdir(dirname(path), { recursive: true })
      .then(() => withLock(path, undefined, put))
      .catch((error: NodeJS.ErrnoException) => {
        // Something of the user's is in the way.
        if (!['EEXIST', 'ENOTDIR', 'ENOTEMPTY'].includes(error.code ?? '')) throw error;
      });
    const list = !done ? 'skipped' : to ? 'restored' : 'removed';
    for (const other of ['restored', 'removed'] as const)
      if (done && result[other].includes(path)) result[other].splice(result[other].indexOf(path), 1);
    result[list].push(path);
  };
  for (const step of steps) if (!step.to) await take(step);
  // A folder stays if anything else has been put in it.
  for (const folder of [...new Set(folders)].sort((a, b) => b.length - a.length))
    await rmdir(folder).catch(() => undefined);
  for (const step of steps) if (step.to) await take(step);
}
