import { type CallToolResult, fromJsonSchema, McpServer, type Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { JsonObject } from '@terno/protocol';
import pLimit from 'p-limit';
import { listSteps } from '../script/journal.js';
import { textOfValue } from '../script/run-script.js';
import type { Routine } from '../store/format.js';
import type { RoutineResult } from './result.js';

export interface ServeOptions {
  routines: readonly Routine[];
  run(name: string, input: JsonObject, signal: AbortSignal): Promise<RoutineResult>;
  version: string;
  /** Default: this process's stdin and stdout. */
  transport?: Transport;
}

/** Offers each routine as an MCP tool of its name, with its inputs as parameters. Runs take turns. */
export function serveRoutines({ routines, run, version, transport }: ServeOptions): { close(): Promise<void> } {
  const inTurn = pLimit(1);
  const create = (): McpServer => {
    const server = new McpServer({ name: 'terno-routines', version }, { capabilities: { tools: {} } });
    for (const { name, description, inputs, bounds } of routines) {
      const required = Object.keys(inputs).filter((input) => !('default' in (inputs[input] ?? {})));
      const inputSchema = fromJsonSchema<JsonObject>({
        type: 'object',
        properties: inputs,
        required,
        additionalProperties: false,
      });
      const annotations = { readOnlyHint: bounds.every(({ reads }) => reads) };
      server.registerTool(name, { description, inputSchema, annotations }, (input, { mcpReq }) =>
        inTurn(() => run(name, input, mcpReq.signal)).then(answerOf),
      );
    }
    return server;
  };
  return serveStdio(create, transport && { transport });
}

function answerOf({ status, output, reason, steps }: RoutineResult): CallToolResult {
  const list = steps.length > 0 ? `Its steps so far:\n${listSteps(steps)}` : '';
  const text =
    status === 'done'
      ? textOfValue(output ?? 'Done.')
      : `Stopped. ${reason?.message ?? 'A call needs approval.'}\n${list}`.trim();
  return { content: [{ type: 'text', text }], isError: status !== 'done' };
}
