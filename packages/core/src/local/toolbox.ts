import { messageOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool, type ToolCallPart, type ToolSpec } from '@terno/protocol';
import { jsonSchemaOf } from '../schema.js';
import { checkArguments } from './arguments.js';

export type Binding = { tool: Tool; input: unknown } | { problem: string };

/** The loop performs this tool itself, since a subagent can pause. Its own calls are gated, so it needs no prompt. */
export const spawnAgent: Tool = {
  name: 'spawn_agent',
  description:
    'Hand a self-contained task to a fresh agent that has your tools but sees none of this conversation, and get its final answer. ' +
    'Use it to keep a long search out of your context. Several calls in one reply run at the same time.',
  input: {
    type: 'object',
    properties: {
      prompt: { type: 'string', description: "The agent's system prompt: its role and rules" },
      task: { type: 'string', minLength: 1, description: 'What to do, all that it needs to know, and what to report' },
    },
    required: ['prompt', 'task'],
    additionalProperties: false,
  },
  effect: 'internal',
  concurrent: true,
  idempotent: false,
  execute() {
    throw new TernoError('configuration', 'spawn_agent runs only inside the agent loop.');
  },
};

/** A fixed set of tools. */
export class Toolbox {
  readonly specs: ToolSpec[] = [];
  readonly tools = new Map<string, Tool>();

  constructor(tools: readonly Tool[]) {
    for (const given of tools) {
      // Checks tools that were written as plain objects, and gives them the defaults.
      const checked = defineTool({
        ...given,
        execute: given?.execute?.bind(given),
        preview: given?.preview?.bind(given),
      });
      const { name, description = '', input } = checked;
      if (this.tools.has(name)) throw new TernoError('configuration', `Two tools are named ${name}. Rename one.`);
      const inputSchema = jsonSchemaOf(input, `tool ${name}`);
      if (inputSchema.type !== undefined && inputSchema.type !== 'object') {
        throw new TernoError(
          'configuration',
          `The input of tool ${name} must be an object schema, such as z.object({}).`,
        );
      }
      this.tools.set(name, given === spawnAgent ? given : checked);
      this.specs.push({ name, description, inputSchema: { type: 'object', ...inputSchema } });
    }
  }

  /** Validates a call's arguments. Undefined if there is no such tool. A problem is worded for the model. */
  async bind(call: ToolCallPart): Promise<Binding | undefined> {
    const tool = this.tools.get(call.name);
    if (!tool) return undefined;
    if (call.invalid) return { problem: `Not run: ${call.invalid}` };
    try {
      const checked = await checkArguments(tool, call.input);
      if ('value' in checked) return { tool, input: checked.value };
      return { problem: `Not run: invalid arguments for ${tool.name}. ${checked.problem}` };
    } catch (error) {
      return { problem: `Not run: the arguments for ${tool.name} could not be checked: ${messageOf(error)}` };
    }
  }
}
