import { INSTRUCTIONS, TOOL, TOOL_SCHEMA } from '../workloads.mjs';

const tools = [{ type: 'function', function: { ...TOOL, parameters: TOOL_SCHEMA } }];

/** The least that is an agent: no validation, retry, abort or time limit. `send` passes each chunk of one reply on. */
export async function handLoop(send, { task, lookup, onText }) {
  const messages = [
    { role: 'system', content: INSTRUCTIONS },
    { role: 'user', content: task },
  ];
  for (;;) {
    let text = '';
    const calls = [];
    await send({ model: 'mock', stream: true, stream_options: { include_usage: true }, tools, messages }, (chunk) => {
      const delta = chunk.choices[0]?.delta;
      if (delta?.content) {
        text += delta.content;
        onText(delta.content);
      }
      for (const { index, id, function: piece } of delta?.tool_calls ?? []) {
        calls[index] ??= { id, type: 'function', function: { name: piece.name, arguments: '' } };
        calls[index].function.arguments += piece.arguments;
      }
    });
    if (calls.length === 0) return text;
    messages.push({ role: 'assistant', content: text || null, tool_calls: calls });
    for (const call of calls) {
      messages.push({ role: 'tool', tool_call_id: call.id, content: lookup(JSON.parse(call.function.arguments)) });
    }
  }
}
