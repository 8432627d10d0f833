// What the conformance suite runs: the built package, used as a person would, with a browser that always agrees.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { login, mcp } from '../../dist/index.js';

// With 26 of these at once, one may stall while the suite drops its idle connection. So none is kept for reuse.
const plainFetch = globalThis.fetch;
globalThis.fetch = (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set('connection', 'close');
  return plainFetch(url, { ...init, headers });
};

const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const folder = mkdtempSync(join(tmpdir(), 'terno-conformance-'));
const oauth = {
  clientId: given.client_id,
  clientSecret: given.client_secret,
  privateKey: given.private_key_pem,
  algorithm: given.signing_algorithm,
  grant: scenario.includes('client-credentials') ? 'client_credentials' : undefined,
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
};
const options = {
  servers: { suite: { url: process.argv.at(-1), oauth } },
  tokenFile: join(folder, 'tokens.json'),
  // Someone who leaves every field at its default.
  prompter: { ask: async () => ({ selected: [] }) },
  startupTimeoutMs: 100_000,
};

/** Calls every tool, and returns the server's status. */
async function useServer() {
  const plugin = mcp(options);
  const { signal } = new AbortController();
  const { tools, close } = await plugin.setup({ signal, notice: console.error });
  for (const tool of tools) await tool.execute({ a: 2, b: 3 }, { signal, progress() {} }).catch(console.error);
  const [status] = plugin.status();
  await close();
  return status;
}

try {
  let status = await useServer();
  for (let logins = 0; status.state === 'needs_login' && logins < 2; logins++) {
    await login('suite', { ...options, openUrl: (url) => fetch(url) });
    status = await useServer();
  }
  process.exitCode = status.state === 'connected' ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
