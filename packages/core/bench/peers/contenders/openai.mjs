import OpenAI from 'openai';
import { handLoop } from './hand-loop.mjs';

export function connect(baseURL) {
  const client = new OpenAI({ baseURL, apiKey: 'mock' });
  async function send(request, onChunk) {
    for await (const chunk of await client.chat.completions.create(request)) onChunk(chunk);
  }
  return (job) => handLoop(send, job);
}
