import { handLoop } from './hand-loop.mjs';

export function connect(baseURL) {
  async function send(request, onChunk) {
    const response = await fetch(`${baseURL}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: 'Bearer mock' },
      body: JSON.stringify(request),
    });
    if (!response.ok) throw new Error(await response.text());
    const decoder = new TextDecoder();
    let rest = '';
    for await (const bytes of response.body) {
      const events = (rest + decoder.decode(bytes, { stream: true })).split('\n\n');
      rest = events.pop();
      for (const event of events) if (event !== 'data: [DONE]') onChunk(JSON.parse(event.slice('data: '.length)));
    }
  }
  return (job) => handLoop(send, job);
}
