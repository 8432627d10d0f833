import { readFileSync, writeFileSync } from 'node:fs';
import { type ConversationState, type LLMClient, type LLMRequest, type RunResult, textOf } from '@terno/protocol';
import { estimateTokens, requestTokens } from '../../../internal/src/model/tokens.js';
import { openaiCompatible } from '../../../llm-openai/src/index.js';
import { type CreateAgentOptions, createAgent } from '../../../sdk/src/index.js';
import { type ScriptedReply, scriptedModel } from '../../../testing/src/index.js';
import { factsOf, type Input, type Job, judge, type Place } from './job.js';

const LABEL = 'Written by a model, one reply at a time, from what each request showed. The benchmark plays them back.';
/** Stands in a fixture for the job's folder, which is new each time. */
const PROJECT = '{{project}}';
type Phase = 'first' | 'learn' | 'second' | 'worded';
type Fixture = Record<Phase, ScriptedReply[]>;

export interface Lesson {
  costs: Record<Phase, { requests: number; tokens: number }>;
  /** The conversation after the first run, and the routine that was then accepted. */
  state: ConversationState;
  proposal: Input;
  problems: string[];
}

const fixtureOf = ({ name }: Job): URL => new URL(`fixtures/${name}.json`, import.meta.url);

/** The second run as it would be if the model worded the answer, in as many words as the first time. */
function worded({ first, second }: Fixture): ScriptedReply[] {
  const { calls } = second.findLast((reply) => reply.calls);
  return [
    { calls: calls.map(({ name, input }) => ({ name, input: { ...(input as Input), finish: false } })) },
    first.at(-1),
  ];
}

/** The first run, `/learn`, and a second run in a new conversation. With `recordFrom`, that server's replies become the fixture. */
export async function teach(job: Job, place: Place, options: CreateAgentOptions, recordFrom?: string): Promise<Lesson> {
  const replies: Fixture = { first: [], learn: [], second: [], worded: [] };
  const costs = {
    first: { requests: 0, tokens: 0 },
    learn: { requests: 0, tokens: 0 },
    second: { requests: 0, tokens: 0 },
    worded: { requests: 0, tokens: 0 },
  };
  const stored: Fixture | undefined = recordFrom
    ? undefined
    : JSON.parse(readFileSync(fixtureOf(job), 'utf8').replaceAll(PROJECT, place.dir));
  const model = stored
    ? scriptedModel([...stored.first, ...stored.learn, ...stored.second, ...worded(stored)])
    : openaiCompatible({ baseURL: recordFrom, model: job.name, contextWindow: 200_000 });
  let phase: Phase = 'first';
  const llm: LLMClient = {
    provider: model.provider,
    model: model.model,
    limits: model.limits,
    async *stream(request: LLMRequest, given) {
      for await (const event of model.stream(request, given)) {
        if (event.type === 'finish') {
          const message = { role: 'assistant' as const, content: event.response.content };
          const calls = message.content.flatMap((part) =>
            part.type === 'tool_call' ? [{ name: part.name, input: part.input }] : [],
          );
          replies[phase].push({
            ...(textOf(message) && { text: textOf(message) }),
            ...(calls.length > 0 && { calls }),
          });
          costs[phase].requests++;
          costs[phase].tokens += requestTokens(request) + estimateTokens([message]);
        }
        yield event;
      }
    },
  };

  const problems: string[] = [];
  const judged = async (input: Input, run: (task: string) => Promise<RunResult>): Promise<RunResult> => {
    await place.clear();
    await job.prepare(place);
    const [before, expected] = [await factsOf(job, place), await job.expected(place, input)];
    const result = await run(job.task(input));
    // The model's answer may write a figure in another way, so its last results are judged.
    const seen = result.trace
      .findLast(({ role }) => role === 'tool')
      ?.content.map(textOf)
      .join('\n');
    const problem = judge(before, await factsOf(job, place), expected, true, seen ?? '');
    if (problem) problems.push(`${job.name}, ${phase} run: ${problem}`);
    return result;
  };
  await job.prepare(place);
  await using agent = await createAgent({ ...options, llm, idleTimeoutMs: 3_600_000 });
  const session = await agent.session();
  const { state } = await judged(job.examples[0], (task) => session.send(task));
  phase = 'learn';
  await session.submit('/learn');
  await session.close();
  phase = 'second';
  await judged(job.examples[1], (task) => agent.run(task));
  phase = 'worded';
  if (stored) await judged(job.examples[1], (task) => agent.run(task));
  else
    writeFileSync(
      fixtureOf(job),
      `${JSON.stringify({ label: LABEL, ...replies, worded: undefined }, null, 2).replaceAll(place.dir, PROJECT)}\n`,
    );
  const proposal = replies.learn.flatMap(({ calls = [] }) => calls).findLast(({ name }) => name === 'save_routine')
    ?.input as Input;
  if (!proposal || !(await agent.features.routines.find(proposal.name)))
    problems.push(`${job.name}: no routine was saved`);
  return { costs, state, proposal, problems };
}
