import type { Agent } from '@terno/core';
import { checkUser } from '@terno/internal/users/identity';
import { TernoError } from '@terno/protocol';
import { ConversationStore } from '@terno/store';
import type { Features } from '../features/feature.js';
import { Chats, type Identity } from './chats.js';
import { memoryLog } from './memory-log.js';
import { checkedChatId, Refusal, readChatRequest } from './request.js';

export type { Identity };

export interface ChatHandlerOptions<Context = unknown> {
  /** Says who sent the request, from its cookie or token. With no user, the answer is 401. */
  identify(request: Request): Identity<Context> | undefined | null | Promise<Identity<Context> | undefined | null>;
  /** For an agent that `createAgent` didn't give a store. Default: this process's memory. */
  store?: ConversationStore;
  /** Default: 4 MiB. */
  maxRequestBytes?: number;
  /** How long an answer goes on with no client reading it. Default: 30,000. */
  abandonAfterMs?: number;
  /** Told when a run fails, and may return what the user is shown. Default: the error's code, or what is wrong with their file. */
  // biome-ignore lint/suspicious/noConfusingVoidType: it need not return anything
  onError?(error: unknown, identity: Identity): string | void;
}

/**
 * A fetch handler for the AI SDK's `useChat`. Under any path, it serves `POST` for a message or decisions,
 * `GET …/ID/messages`, `GET …/ID/stream` to reconnect, and `DELETE …/ID/stream` to stop.
 */
export function chatHandler<Context = unknown>(
  agent: Agent<Context> & { readonly features?: Readonly<Features> },
  options: ChatHandlerOptions<Context>,
): (request: Request) => Promise<Response> {
  const { identify, store, maxRequestBytes = 4 * 2 ** 20, abandonAfterMs = 30_000, onError, ...others } = options ?? {};
  if (typeof agent?.conversation !== 'function') refuse('needs an agent. If it is a promise, await it first');
  if (typeof identify !== 'function') refuse('needs `identify`, a function that gives { user } for a request');
  if (!(maxRequestBytes > 0 && abandonAfterMs >= 0)) refuse('needs numbers for maxRequestBytes and abandonAfterMs');
  if (Object.keys(others).length > 0) refuse(`has no option \`${Object.keys(others)[0]}\``);
  const own = agent.features?.conversations;
  if (store && own && store !== own) refuse("uses the agent's store. Give yours to createAgent as `conversations`");

  const chats = new Chats(agent, {
    store: store ?? own ?? new ConversationStore(memoryLog()),
    attended: agent.features?.attended,
    abandonAfterMs: Math.min(abandonAfterMs, 2 ** 31 - 1),
    errorText(error, identity) {
      try {
        const chosen = onError?.(error, identity);
        return typeof chosen === 'string' ? chosen : undefined;
      } catch {
        return undefined;
      }
    },
  });

  const route = async (request: Request): Promise<Response> => {
    const identity = await identify(request);
    if (!identity?.user) throw new Refusal(401, 'Sign in first.');
    checkUser(identity.user);
    const { method, signal } = request;
    if (method === 'POST') return chats.post(identity, await readChatRequest(request, maxRequestBytes), signal);
    const [id = '', resource] = new URL(request.url).pathname.split('/').slice(-2);
    const headers = { 'cache-control': 'no-store' };
    const nothing = new Response(null, { status: 204, headers });
    switch (`${method} ${resource}`) {
      case 'GET messages':
        return Response.json(await chats.messages(identity, checkedChatId(id)), { headers });
      case 'GET stream':
        return chats.reconnect(identity, checkedChatId(id), signal) ?? nothing;
      case 'DELETE stream':
        return chats.stop(identity, checkedChatId(id)).then(() => nothing);
      default:
        throw new Refusal(404, 'Use POST, GET …/ID/messages, GET …/ID/stream or DELETE …/ID/stream.');
    }
  };
  return (request) =>
    route(request).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return new Response(error.message, { status: error.status });
    });
}

function refuse(problem: string): never {
  throw new TernoError('configuration', `chatHandler ${problem}.`);
}
