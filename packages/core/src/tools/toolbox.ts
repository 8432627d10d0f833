import { messageOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool, type ToolCallPart, type ToolSpec } from '@terno/protocol';
import { jsonSchemaOf } from '../schema.js';
import { checkArguments } from './arguments.js';

export type Binding = { tool: Tool; input: unknown } | { problem: string };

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
        nextStep: given?.nextStep?.bind(given),
        fingerprints: given?.fingerprints?.bind(given),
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
      this.tools.set(name, checked);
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
