import { EventEmitter } from 'node:events';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { Stop } from '../workflow/report.js';
import type { Wire } from './connection.js';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** A typed session whose calls can't hang, and which takes its listeners away when it closes. */
export class Channel {
  readonly #wire: Wire;
  readonly #limitMs: number;
  readonly #undo: (() => unknown)[] = [];

  constructor(wire: Wire, limitMs: number) {
    this.#wire = wire;
    this.#limitMs = limitMs;
  }

  send<Method extends keyof Commands>(
    method: Method,
    params?: Commands[Method]['paramsType'][0],
  ): Promise<Commands[Method]['returnType']> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(new Stop('browser_timeout', `The page did not answer within ${this.#limitMs} ms.`));
      }, this.#limitMs);
      (async () => (await this.#wire.send(method, params ?? {})) as Commands[Method]['returnType'])()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  /** For a call whose failure changes nothing, such as tidying a page that has gone. */
  async tell<Method extends keyof Commands>(method: Method, params?: Commands[Method]['paramsType'][0]): Promise<void> {
    await this.send(method, params).catch(() => {});
  }

  on<Event extends keyof Events>(event: Event, listener: (params: Events[Event][0]) => void): void {
    this.#wire.on(event, listener);
    this.#undo.push(() => this.#wire.off(event, listener));
  }

  /**
   * A channel to another target: a cross-site frame, or a tab. Its messages travel inside this session's,
   * because `send`, `on` and `off` give no way to address a sibling session.
   */
  async attach(targetId: string, onGone?: () => void): Promise<Channel> {
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: false });
    const events = new EventEmitter().setMaxListeners(0);
    const pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
    let lastId = 0;
    const failPending = (): void => {
      for (const call of pending.values()) call.reject(new Error('Target closed'));
    };
    this.on('Target.receivedMessageFromTarget', (event) => {
      if (event.sessionId !== sessionId) return;
      const { id, method, params, result, error } = JSON.parse(event.message);
      if (method) events.emit(method, params);
      else if (error) pending.get(id)?.reject(new Error(error.message));
      else pending.get(id)?.resolve(result);
      pending.delete(id);
    });
    this.on('Target.detachedFromTarget', (event) => {
      if (event.sessionId !== sessionId) return;
      failPending();
      onGone?.();
    });
    const send = (method: string, params?: object): Promise<unknown> =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        pending.set(id, { resolve, reject });
        this.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method, params }) }).catch(
          reject,
        );
      });
    const on = (event: string, listener: unknown): unknown => events.on(event, listener as () => void);
    const channel = new Channel({ send, on, off: () => {} }, this.#limitMs);
    this.#undo.push(() => {
      failPending();
      return this.tell('Target.detachFromTarget', { sessionId });
    });
    return channel;
  }

  async close(): Promise<void> {
    await Promise.all(this.#undo.splice(0).map((undo) => undo()));
  }
}

/** Whether a call failed because its document has gone, as after a navigation. */
export function isDocumentGone(error: unknown): boolean {
  const gone =
    /context|find object|object id|navigated|no frame|no target|no session|session.*not found|target closed|no node|not belong/i;
  return (
    error instanceof Error &&
    !(error instanceof Stop) &&
    !/has been closed/.test(error.message) &&
    gone.test(error.message)
  );
}

/** The result of `work`, or `fallback` when the document went away under it. */
export async function unlessGone<Value, Fallback>(work: Promise<Value>, fallback: Fallback): Promise<Value | Fallback> {
  try {
    return await work;
  } catch (error) {
    if (isDocumentGone(error)) return fallback;
    throw error;
  }
}
