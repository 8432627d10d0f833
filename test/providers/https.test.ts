import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { startMockProvider } from '@terno/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runTerno, scratch } from '../support/cli.js';

/** The mock behind TLS, with a certificate that nobody has signed. */
async function secureMock() {
  const cwd = scratch();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock -keyout key -out cert';
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], { cwd, stdio: 'ignore' });
  const mock = await startMockProvider(['Hello.']);
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  const server = createServer({ key, cert }, (socket) => {
    const inner = connect(Number(new URL(mock.baseURL).port), '127.0.0.1');
    for (const each of [socket, inner]) each.on('error', () => {});
    socket.pipe(inner).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    server.close();
    await mock.close();
  });
  const baseURL = `https://127.0.0.1:${server.address().port}${new URL(mock.baseURL).pathname}`;
  const ask = (provider, env = {}) =>
    runTerno(['ask', 'Hi', '--provider', provider, '--model', 'some-model', '--base-url', baseURL], {
      cwd,
      env: { TERNO_LLM_API_KEY: 'test-key', ...env },
    });
  return { mock, ask, trusted: { NODE_EXTRA_CA_CERTS: join(cwd, 'cert') } };
}

test.each(['anthropic', 'openai', 'openai-compatible'])('%s answers over HTTPS', async (provider) => {
  const { ask, trusted } = await secureMock();
  expect(await ask(provider, trusted)).toMatchObject({ code: 0, stdout: 'Hello.\n' });
});

test('a certificate that is not trusted gets no request, and is named as the cause', async () => {
  const { ask, mock } = await secureMock();
  expect(await ask('openai-compatible')).toMatchObject({ code: 1, stderr: expect.stringMatching(/certificate/i) });
  expect(mock.requests).toEqual([]);
});
