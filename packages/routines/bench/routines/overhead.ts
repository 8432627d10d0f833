import { defineTool } from '@terno/protocol';
import { type CreateAgentOptions, createAgent } from '../../../sdk/src/index.js';
import { scriptedModel } from '../../../testing/src/index.js';

const CALLS = 900;
const ROUNDS = 5;

/** The median cost of a script's call to a tool that does nothing, through the gates and masking, in ms. */
export async function overhead(options: CreateAgentOptions, effect: 'none' | 'external'): Promise<number> {
  const tools = [defineTool({ name: 'nothing', description: '', input: {}, effect, execute: () => 'ok' })];
  await using agent = await createAgent({
    ...options,
    llm: scriptedModel([]),
    tools,
    permissions: { allow: ['nothing'] },
  });
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    const code = `let done = 0; while (done < ${CALLS}) await tools.nothing({ n: done++ }); return done;`;
    const { trace } = await agent.conversation().call('run_script', { code });
    times.push((performance.now() - start) / CALLS);
    if (!JSON.stringify(trace.at(-1).content).includes(`"text":"${CALLS}"`))
      throw new Error('The script did not finish.');
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}
