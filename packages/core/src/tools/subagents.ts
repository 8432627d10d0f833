import { type NamedSubagent, TernoError, type Tool, type ToolGroup } from '@terno/protocol';

export const SUBAGENT_GROUP: ToolGroup = { name: 'subagents' };

const task = { type: 'string', minLength: 1, description: 'What to do, all that it needs to know, and what to report' };

/** The loop performs such a tool itself, since a subagent can pause. Its own calls are gated, so it needs no prompt. */
function delegating(name: string, description: string, properties: object): Tool {
  return {
    name,
    description,
    input: { type: 'object', properties, required: Object.keys(properties), additionalProperties: false },
    effect: 'internal',
    concurrent: true,
    idempotent: false,
    execute() {
      throw new TernoError('configuration', `${name} runs only inside the agent loop.`);
    },
  };
}

export const spawnAgent: Tool = delegating(
  'spawn_agent',
  'Hand a self-contained task to a fresh agent that has your tools but sees none of this conversation, and get its final answer. ' +
    'Use it to keep a long search out of your context. Several calls in one reply run at the same time.',
  { prompt: { type: 'string', description: "The agent's system prompt: its role and rules" }, task },
);

export function toolFor({ name, description }: NamedSubagent): Tool {
  return delegating(name, description, { task });
}

/** The subagents whose names nothing else has. */
export function withFreeNames(
  subagents: readonly NamedSubagent[],
  others: readonly { name: string }[],
  warn: (message: string) => void,
): NamedSubagent[] {
  const taken = new Set([spawnAgent, ...others].map((each) => each?.name));
  return subagents.filter(({ name }) => {
    if (!taken.has(name)) return taken.add(name);
    warn(`The subagent ${name} is left out, since a tool or another subagent has that name. Rename it.`);
    return false;
  });
}
