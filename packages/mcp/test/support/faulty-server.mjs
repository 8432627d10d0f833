// A stdio MCP server with no SDK, so that it can break the rules. Its one argument is JSON that says how.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const script = JSON.parse(process.argv[2].startsWith('{') ? process.argv[2] : readFileSync(process.argv[2], 'utf8'));
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const received = [];
const waiting = new Map();

if (script.pidFile) appendFileSync(script.pidFile, `${process.pid}\n`);
if (script.banner) process.stdout.write(script.banner);
if (script.stderrBytes) await new Promise((done) => process.stderr.write('e'.repeat(script.stderrBytes), done));
if (script.dieSaying) {
  console.error(script.dieSaying, process.env.API_TOKEN ?? '');
  process.exit(3);
}
if (script.stubbornChild) {
  const code = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); process.send('ready')";
  const child = spawn(process.execPath, ['-e', code], { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  appendFileSync(script.pidFile, `${child.pid}\n`);
  await new Promise((done) => child.once('message', done));
}
if (script.meet) {
  writeFileSync(script.meet.mine, '');
  while (!existsSync(script.meet.theirs)) await new Promise((done) => setTimeout(done, 10));
}

const tools = {
  echo: (input) => text(JSON.stringify(input)),
  reply: (input) => input,
  env: () => text(JSON.stringify({ ...process.env, cwd: process.cwd(), pid: process.pid })),
  received: () => text(JSON.stringify(received)),
  big: ({ megabytes }) => text('x'.repeat(megabytes * 1024 * 1024)),
  ask: (params) =>
    new Promise((answer) => {
      const id = `question-${received.length}`;
      waiting.set(id, (reply) => answer(text(JSON.stringify(reply))));
      send({ id, method: 'elicitation/create', params });
    }),
  add_tool({ name }) {
    tools[name] = () => text(`ran ${name}`);
    send({ method: 'notifications/tools/list_changed' });
    return text('added');
  },
  crash: () => process.exit(7),
  hang: (_input, progressToken) =>
    void send({ method: 'notifications/progress', params: { progressToken, progress: 0 } }),
  async slow({ steps, stepMs }, progressToken) {
    for (let progress = 1; progress <= steps; progress++) {
      send({ method: 'notifications/progress', params: { progressToken, progress, total: steps, message: 'Working' } });
      await new Promise((done) => setTimeout(done, stepMs));
    }
    return text('finished');
  },
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: script.listChanged }, resources: script.resources && {} },
    serverInfo: { name: 'faulty', version: '1' },
    instructions: script.instructions,
  }),
  'tools/list': ({ cursor = 'first' }) =>
    script.endless
      ? { tools: [], nextCursor: `${cursor}+` }
      : (script.pages?.[cursor] ?? { tools: script.tools ?? Object.keys(tools).map((name) => ({ name })) }),
  'resources/list': () => ({ resources: script.resources }),
  'tools/call': ({ name, arguments: input, _meta }) =>
    tools[name] ? tools[name](input, _meta?.progressToken) : text(JSON.stringify({ name, input })),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params = {}, ...reply } = JSON.parse(line);
  if (waiting.has(id)) return waiting.get(id)(reply.result ?? reply.error);
  received.push(method);
  if (script.early && !received.includes('initialize')) return script.early === 'exit' && process.exit(1);
  if (id === undefined || script.silent) return;
  const error = script.errors?.[method] ?? (methods[method] ? undefined : { code: -32601, message: 'No such method' });
  if (error) return send({ id, error });
  const result = await methods[method](params);
  if (result) send({ id, result });
});
