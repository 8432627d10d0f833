import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import { pathOf } from './harness.js';
import { shop } from './shop-server.mjs';
import { listen } from './web-server.js';

/** The entry of a local 2.x server. By default it speaks only 2026-07-28. */
export function localShop(legacy = 'reject', startDelayMs = 0) {
  return { command: process.execPath, args: [pathOf('shop-server.mjs'), legacy, `${startDelayMs}`] };
}

/** The same over HTTP. `cut` ends the streams that are open, and leaves the server up. */
export async function remoteShop(legacy = 'reject') {
  const shared = { onChange: () => [handler.notify.toolsChanged(), handler.notify.promptsChanged()] };
  const handler = createMcpHandler(() => shop(shared), { legacy, responseMode: 'sse' });
  onTestFinished(() => handler.close());
  const open = new Set();
  const { origin } = await listen(async ({ request, response, body, url }) => {
    const { method, headers } = request;
    const answer = await handler.fetch(new Request(url, { method, headers, body: body || undefined }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders();
    open.add(response);
    await pipeline(answer.body ? Readable.fromWeb(answer.body) : [], response).catch(() => {});
    open.delete(response);
  });
  const cut = () => {
    for (const response of open) response.destroy();
  };
  return { entry: { url: `${origin}/mcp` }, shared, cut };
}

/** A prompter that gives these answers in turn: text is typed, a list is chosen. */
export function answering(...answers) {
  const asked = [];
  const ask = async (question) => {
    asked.push(question);
    const given = answers.shift();
    const answer = typeof given === 'function' ? await given() : given;
    return Array.isArray(answer) ? { selected: answer } : { selected: [], text: answer };
  };
  return { ask, asked };
}
