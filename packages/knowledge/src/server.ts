import { finished } from 'node:stream/promises';
import { Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { abortable } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { z } from 'zod';
import { instructionsFor } from './agent/instructions.js';
import { type KnowledgeToolOptions, knowledgeTools, requireKnowledgeBase } from './agent/tools.js';

/** The agent's tools as an MCP server. Connect it to a transport; the knowledge base stays yours to close. */
export function createKnowledgeServer(options: KnowledgeToolOptions): Server {
  requireKnowledgeBase(options);
  const tools = knowledgeTools(options);
  const server = new Server(
    { name: 'terno-knowledge', version: '0.1.0' },
    { capabilities: { tools: {} }, instructions: instructionsFor({ kb: options.kb }) },
  );
  server.setRequestHandler('tools/list', () => ({
    tools: tools.map(({ name, description, input }) => ({
      name,
      description,
      inputSchema: { ...(z.toJSONSchema(input, { io: 'input' }) as object), type: 'object' as const },
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq: { signal } }) => {
    const reply = (text: string, isError: boolean) => ({ content: [{ type: 'text' as const, text }], isError });
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool)
      return reply(`There is no tool ${params.name}. There are: ${tools.map(({ name }) => name).join(', ')}.`, true);
    const input = tool.input.safeParse(params.arguments ?? {});
    if (!input.success) return reply(z.prettifyError(input.error), true);
    return tool.execute(input.data, { signal }).then(
      ({ content }) => reply(content, false),
      (error) => reply(messageOf(error), true),
    );
  });
  return server;
}

/** Serves old and new revisions of MCP on standard input and output, until the client leaves or the signal aborts. */
export async function serveKnowledge(options: KnowledgeToolOptions & { signal?: AbortSignal }): Promise<void> {
  requireKnowledgeBase(options);
  const server = serveStdio(() => createKnowledgeServer(options));
  await abortable(finished(process.stdin), options.signal).catch(() => {});
  await server.close();
}
