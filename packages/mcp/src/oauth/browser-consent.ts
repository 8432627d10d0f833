import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { abortable } from '@terno/internal/abort';
import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Consent } from './grants.js';

const CONSENT_TIMEOUT_MS = 10 * 60_000;

/** Listens on loopback for the browser's return. A request without our `state` is turned away, and changes nothing. */
export async function listenForConsent(options: {
  port?: number;
  openUrl(url: string): unknown;
  signal?: AbortSignal;
}): Promise<Consent & { close(): void }> {
  const state = randomUUID();
  let timer: NodeJS.Timeout | undefined;
  let deliver: (answer?: URLSearchParams) => void = () => {};
  const answered = new Promise<URLSearchParams | undefined>((resolve) => {
    deliver = resolve;
  });
  const server = createServer((request, response) => {
    const answer = new URLSearchParams(/^\/callback\?(.*)/.exec(request.url ?? '')?.[1]);
    const ours = answer.get('state') === state;
    response.writeHead(ours ? 200 : 400, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
    if (!ours) response.end('This is not the login that Terno is waiting for.');
    else response.end('Terno has your answer. Close this tab and return to the terminal.', () => deliver(answer));
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    const message = `Can't listen for the browser: ${messageOf(cause)}. Free the port, or change "callbackPort".`;
    throw new TernoError('configuration', message, { cause });
  });
  const { port } = server.address() as AddressInfo;

  return {
    // Clients that were registered for Claude Code, with a fixed port, have this host name.
    redirectUrl: `http://${options.port ? 'localhost' : '127.0.0.1'}:${port}/callback`,
    state,
    async ask(url, issuer) {
      timer = setTimeout(() => deliver(), CONSENT_TIMEOUT_MS);
      const opened = Promise.resolve(options.openUrl(url.href)).then(() => answered);
      return codeIn(await abortable(Promise.race([answered, opened]), options.signal), issuer);
    },
    close() {
      clearTimeout(timer);
      server.close();
      server.closeAllConnections();
    },
  };
}

function codeIn(answer: URLSearchParams | undefined, issuer: string): Awaited<ReturnType<Consent['ask']>> {
  if (!answer) throw new TernoError('timeout', 'The browser did not come back within 10 minutes. Log in again.');
  const bare = (address: string): string => address.replace(/\/$/, '');
  if (bare(answer.get('iss') ?? issuer) !== bare(issuer)) {
    throw new TernoError('authentication', `The answer did not come from ${issuer}, so it was not used.`);
  }
  const code = answer.get('code');
  // The SDK refuses an answer with no issuer from a server that promised one.
  if (code) return { authorizationCode: code, iss: answer.has('iss') ? issuer : undefined };
  const reason = headOf(answer.get('error_description') ?? answer.get('error') ?? 'no reason given', 300);
  throw new TernoError('authentication', `The login was refused (${reason}). Nothing was stored.`);
}
