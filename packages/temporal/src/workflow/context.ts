import type { AgentDescription } from '@terno/protocol';
import type { RunInput, Snapshot } from '../contract.js';
import type { CallScope, Dispatcher } from './activities.js';
import type { Documents } from './documents.js';
import type { Journal } from './journal.js';
import type { PendingReplies } from './pending-replies.js';

/** What the parts of one execution share. */
export interface RunContext {
  readonly input: RunInput;
  readonly snapshot: Snapshot;
  readonly dispatcher: Dispatcher;
  readonly pending: PendingReplies;
  readonly documents: Documents;
  readonly journal: Journal;
  traits: AgentDescription['traits'];
}

/** The task queue of the worker that has this run's files. The first worker to be asked becomes that. */
export async function homeOf({ snapshot, dispatcher }: RunContext, scope: CallScope): Promise<string> {
  if (snapshot.home) return snapshot.home;
  const queue = await dispatcher.call('locate', {}, scope, 'local');
  // Calls that overlap may all have asked.
  snapshot.home ??= queue;
  return snapshot.home;
}
