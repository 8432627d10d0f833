import type { ConversationState, JsonObject, Plugin } from '@terno/protocol';
import { TernoError } from '@terno/protocol';
import { type CreateAgentOptions, createAgent, type TernoAgent } from '../../../sdk/src/index.js';
import { scriptedModel } from '../../../testing/src/index.js';
import { type RoutineResult, routineResultOf } from '../../src/index.js';
import { factsOf, type Job, judge, type Place, pick, type Random } from './job.js';

export const KINDS = ['harmless', 'risky input', 'changed world', 'failing step', 'kill'] as const;
export type Kind = (typeof KINDS)[number];

export interface Trial {
  done: boolean;
  wrong?: string;
  reason?: string;
}

/** Runs routines with a model that has nothing to say, and can fail a step or die at one. */
export class Runner {
  readonly llm = scriptedModel([]);
  agent: TernoAgent;
  /** Counts down at each step that could fail, or at each moment at which a process could die. */
  #fuse: { kind: Kind; left: number } | undefined;
  #saved: string | undefined;

  constructor(
    private readonly job: Job,
    private readonly place: Place,
    /** The model may make an input of what the task never varies, such as a user's name. That keeps this value. */
    private readonly example: JsonObject,
  ) {}

  async start(options: CreateAgentOptions): Promise<this> {
    const burns = (kind: Kind): boolean => this.#fuse?.kind === kind && this.#fuse.left-- <= 0;
    const faults: Plugin = {
      name: 'faults',
      setup: () => ({
        wrapExecutor: (next) => ({
          ...next,
          callTool: async (call, scope) => {
            if (!burns('failing step')) return next.callTool(call, scope);
            this.#fuse = undefined;
            const content = [{ type: 'text' as const, text: 'The service is unavailable.' }];
            return { type: 'tool_result', callId: call.id, name: call.name, content, isError: true };
          },
          // Death comes just before a save or just after it, and nothing is saved from then on.
          checkpoint: async (state) => {
            if (this.#fuse?.kind !== 'kill') return;
            const isDead = this.#saved !== undefined && burns('kill');
            if (!isDead) this.#saved = JSON.stringify(state);
            if (isDead || burns('kill')) throw new TernoError('killed', 'The process died.');
          },
        }),
      }),
    };
    this.agent = await createAgent({ ...options, llm: this.llm, plugins: [faults] });
    return this;
  }

  /** One run in a fresh world, judged by the state that it leaves. */
  async trial(name: string, kind: Kind, random: Random, given?: JsonObject): Promise<Trial> {
    const { job, place } = this;
    place.clear();
    await job.prepare(place, random);
    const input = given ?? (kind === 'risky input' ? pick(random, job.risky) : job.input(random));
    // A database's answer is the same under other names, so it is worked out before they change.
    let expected = await job.expected(place, input);
    const undo = kind === 'changed world' ? await pick(random, job.drifts)(place) : undefined;
    if (kind === 'changed world' && job.needs !== 'pagila') expected = await job.expected(place, input);
    const before = await factsOf(job, place);
    this.#fuse = { kind, left: random(kind === 'kill' ? 16 : 4) };
    this.#saved = undefined;
    const result = await this.#run(name, { ...this.example, ...input });
    const after = await factsOf(job, place);
    if (typeof undo === 'function') await undo();
    await this.agent.features.routines.restore(name);
    const done = result.status === 'done';
    const wrong =
      judge(before, after, expected, done, JSON.stringify(result.output ?? '')) ??
      (!done && !result.hadEffects && JSON.stringify(before) !== JSON.stringify(after)
        ? 'it said that nothing was done'
        : undefined);
    return {
      done,
      wrong: wrong && `${name} with ${JSON.stringify(input)} (${kind}): ${wrong}`,
      reason: result.reason?.message,
    };
  }

  async #run(
    name: string,
    input: JsonObject,
  ): Promise<Pick<RoutineResult, 'status' | 'hadEffects' | 'output' | 'reason'>> {
    try {
      return await this.agent.runRoutine(name, input);
    } catch (error) {
      if (!(error instanceof TernoError) || !['killed', 'invalid_input'].includes(error.code)) throw error;
      if (error.code === 'invalid_input') return { status: 'stopped', hadEffects: false, reason: error };
      this.#fuse = undefined;
      const state: ConversationState = JSON.parse(this.#saved);
      const conversation = this.agent.conversation({ state });
      return routineResultOf(
        state.run ? await conversation.resume() : ({ stopReason: 'done', approvals: [], state } as never),
      );
    } finally {
      this.#fuse = undefined;
    }
  }
}
