// A server on the official 2.x SDK. As a program it serves stdio, to old clients too unless its argument is `reject`.
import { pathToFileURL } from 'node:url';
import { fromJsonSchema, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const text = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
const anything = z.looseObject({});

/** `shared` outlives one instance, since over HTTP each request has its own. */
export function shop(shared = {}) {
  shared.added ??= [];
  shared.store ??= new InMemoryTaskStore();
  const tasks = new TasksExtension(shared.store, { defaultPollIntervalMs: 10 });
  const server = new McpServer({ name: 'shop', version: '1' }, { extensions: [tasks], instructions: 'Sells things.' });
  const offer = (name) => server.registerTool(name, { description: 'Pays an order back.' }, () => text(`ran ${name}`));
  for (const name of shared.added) offer(name);

  server.registerTool('echo', { inputSchema: anything }, (input) => text(input));
  server.registerTool('hang', {}, () => new Promise(() => shared.onHang?.()));
  server.registerTool('add_tool', { inputSchema: z.object({ name: z.string() }) }, ({ name }) => {
    shared.added.push(name);
    offer(name);
    server.registerPrompt(name, {}, () => ({ messages: [] }));
    shared.onChange?.();
    return text('added');
  });
  const ask = server.registerTool('ask', { inputSchema: anything }, (params, { mcpReq }) =>
    mcpReq.inputResponses?.form
      ? text(mcpReq.inputResponses.form)
      : inputRequired({ inputRequests: { form: { method: 'elicitation/create', params } } }),
  );
  server.registerTool('drop_ask', {}, () => text(ask.remove() ?? 'dropped'));
  const region = { type: 'string', 'x-mcp-header': 'Region' };
  const routed = fromJsonSchema({ type: 'object', properties: { region } });
  server.registerTool('stock', { inputSchema: routed }, (input) => text(`stock in ${input.region}`));
  server.registerTool('report', { inputSchema: anything }, async ({ question, fail }, context) => {
    const created = await tasks.create(context);
    const task = shared.store.handle(created.taskId);
    const work = async () => {
      if (fail) return task.fail({ code: -32603, message: fail });
      const answers = await task.requireInput({ form: { method: 'elicitation/create', params: question } });
      return task.complete(text(answers.form));
    };
    work().catch(() => {});
    return created;
  });

  const argsSchema = z.object({ order: z.string().describe('Its number'), tone: z.string().optional() });
  server.registerPrompt('apology', { description: 'Write to a customer', argsSchema }, ({ order, tone = 'kind' }) => ({
    messages: [{ role: 'user', content: { type: 'text', text: `Apologise for order ${order}. Be ${tone}.` } }],
  }));
  return server;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  await new Promise((done) => setTimeout(done, Number(process.argv[3] ?? 0)));
  serveStdio(() => shop(), { legacy: process.argv[2] });
}
