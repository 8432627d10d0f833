// A Chat Completions server on loopback, which prints its base URL and ends when its stdin does.
// It refuses a request that lacks any part of the conversation, so that no client can win by sending less.
import { equal, ok } from 'node:assert/strict';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { argumentOf, deltasOf, INSTRUCTIONS, resultOf, TOOL, WORKLOADS } from './workloads.mjs';

const PIECE_LENGTH = 20;
const ENVELOPE = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'mock' };

const textOf = ({ content }) => (typeof content === 'string' ? content : content.map((part) => part.text).join(''));

function readRequest({ stream, tools, messages: [system, task, ...history] }) {
  const workload = WORKLOADS[textOf(task)];
  ok(workload && stream, 'not a streamed request for a workload');
  ok(textOf(system).includes(INSTRUCTIONS), 'no instructions');
  ok(
    tools.some((tool) => tool.function.name === TOOL.name),
    'no tool',
  );
  const calls = history.length / 2;
  for (let call = 0; call < calls; call++) {
    const [{ id, function: sent }] = history[2 * call].tool_calls;
    const result = history[2 * call + 1];
    equal(JSON.parse(sent.arguments).text, argumentOf(workload, call));
    equal(result.tool_call_id, id);
    equal(textOf(result), resultOf(workload, call));
  }
  return { workload, calls };
}

function* replyDeltas(workload, call) {
  yield { role: 'assistant', content: '' };
  if (call === workload.calls) {
    for (const content of deltasOf(workload)) yield { content };
    return;
  }
  const opening = { index: 0, id: `call_${call}`, type: 'function', function: { name: TOOL.name, arguments: '' } };
  yield { tool_calls: [opening] };
  const json = JSON.stringify({ text: argumentOf(workload, call) });
  for (let at = 0; at < json.length; at += PIECE_LENGTH) {
    yield { tool_calls: [{ index: 0, function: { arguments: json.slice(at, at + PIECE_LENGTH) } }] };
  }
}

function reply(response, { workload, calls }, promptTokens) {
  const send = (fields) => response.write(`data: ${JSON.stringify({ ...ENVELOPE, ...fields })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const delta of replyDeltas(workload, calls)) send({ choices: [{ index: 0, delta, finish_reason: null }] });
  send({ choices: [{ index: 0, delta: {}, finish_reason: calls < workload.calls ? 'tool_calls' : 'stop' }] });
  send({ choices: [], usage: { prompt_tokens: promptTokens, completion_tokens: 10, total_tokens: promptTokens + 10 } });
  response.end('data: [DONE]\n\n');
}

const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  try {
    const body = await text(request);
    // A client may take a count that is too low for a cut prompt.
    reply(response, readRequest(JSON.parse(body)), Math.ceil(body.length / 4));
  } catch (error) {
    response.writeHead(400, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ error: { message: error.message.slice(0, 500) } }));
  }
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () => {
  console.log(`http://127.0.0.1:${server.address().port}/v1`);
});
process.stdin.on('end', () => process.exit()).resume();
