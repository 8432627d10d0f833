import type { CallProgress, ConversationState, Message, Prefix, RunProgress } from '@terno/protocol';
import { damaged, FORMAT_VERSION, refuseNewer } from './log.js';
import { hasWitness } from './witness.js';

/** What changed since the entry before. A new epoch starts from no messages, so older ones stay in the log. */
interface Entry extends Omit<ConversationState, 'id' | 'revision' | 'run' | 'version'> {
  version: number;
  /** Set if an effect may begin before the entries after this one are on the disk. */
  witness?: string;
  /** How many of the earlier messages stay; `messages` follow them. */
  keep: number;
  /** Absent when unchanged. */
  prefix?: Prefix;
  run?: Omit<RunProgress, 'calls'> & { calls?: CallChanges | CallList };
}

/** The progress that differs from the entry before, by position. */
interface CallChanges {
  length: number;
  changed: Record<number, CallProgress | null>;
}

/** Format 1 lists every call, with `true` for "as before". */
type CallList = (CallProgress | null | true)[];

/** A copy that stays as it is while the run goes on. Messages and each call's progress are replaced, never changed. */
export function freeze(state: ConversationState): ConversationState {
  const { run } = state;
  const copy = run && { ...run, failures: { ...run.failures }, ...(run.calls && { calls: run.calls.slice() }) };
  return { ...state, messages: state.messages.slice(), ...(copy && { run: copy }) };
}

export function entryFor(state: ConversationState, saved: ConversationState | undefined, witness?: string): string {
  const { id: _id, revision: _revision, version: _version, prefix, messages, run, ...rest } = state;
  const keep = saved?.epoch === state.epoch && saved.messages.length <= messages.length ? saved.messages.length : 0;
  const samePrefix = prefix === saved?.prefix || JSON.stringify(prefix) === JSON.stringify(saved?.prefix);
  const calls = run?.calls && changesOf(run.calls, saved?.run?.calls ?? []);
  const entry: Entry = {
    version: FORMAT_VERSION,
    witness,
    keep,
    prefix: samePrefix ? undefined : prefix,
    messages: messages.slice(keep),
    run: run && { ...run, calls },
    ...rest,
  };
  return JSON.stringify(entry);
}

function changesOf(calls: readonly (CallProgress | null)[], before: readonly (CallProgress | null)[]): CallChanges {
  const changed: CallChanges['changed'] = {};
  for (let index = 0; index < calls.length; index++) {
    if (calls[index] !== (before[index] ?? null)) changed[index] = calls[index] ?? null;
  }
  return { length: calls.length, changed };
}

/** Changes `before` in place, so that a reply of many calls is read in linear time. */
function withChanges(before: (CallProgress | null)[], calls: CallChanges | CallList): (CallProgress | null)[] {
  if (Array.isArray(calls)) return calls.map((each, index) => (each === true ? (before[index] ?? null) : each));
  const known = before.length;
  before.length = calls.length;
  return Object.assign(before.fill(null, known), calls.changed);
}

/** `onMessage` gets each message as it is added, so also those that compaction has replaced since. */
export async function replay(
  id: string,
  entries: readonly string[],
  onMessage?: (message: Message) => void,
): Promise<ConversationState | undefined> {
  if (entries.length === 0) return undefined;
  const { entryShape } = await import('./entry-shape.js');
  const messages: Message[] = [];
  let state: ConversationState | undefined;
  let lastWitness: string | undefined;

  for (const [position, text] of entries.entries()) {
    const entry = JSON.parse(text) as Entry;
    refuseNewer(entry?.version, id);
    if (!entryShape.safeParse(entry).success || entry.keep > messages.length)
      throw damaged(id, `entry ${position} is not valid`);
    const { witness, keep, messages: added, prefix = state?.prefix, run, ...rest } = entry;
    lastWitness = witness;
    messages.length = keep;
    for (const message of added) {
      messages.push(message);
      onMessage?.(message);
    }
    const before = state?.run?.calls;
    state = { ...rest, version: 1, id, messages, revision: position + 1, ...(prefix && { prefix }) };
    if (!run) continue;
    const { calls, ...progress } = run;
    state.run = progress;
    if (calls) state.run.calls = withChanges(before ?? [], calls);
  }
  if (lastWitness && !hasWitness(lastWitness))
    for (const progress of state?.run?.calls ?? []) if (progress?.status === 'stepping') progress.incomplete = true;
  return state;
}
