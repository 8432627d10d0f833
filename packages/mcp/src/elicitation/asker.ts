import { abortable } from '@terno/internal/abort';
import { headOf, messageOf, printable } from '@terno/internal/text';
import { addressOf } from '@terno/internal/users/identity';
import { type Prompter, type Question, type RunIdentity, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { type Ask, type FieldValue, fillForm } from './form.js';

const MAX_MESSAGE = 4000;

export const NOBODY_TO_ASK =
  'It needs to ask the user a question, and there is nobody to ask. Run Terno in a terminal, or give it a `prompter`.';

export type Elicited = { action: 'accept' | 'decline' | 'cancel'; content?: Record<string, FieldValue> };

/** Puts a server's questions to the person behind one request. */
export interface Asker {
  /** The same for requests that one person follows: those of a conversation and its subagents. */
  readonly audience: string;
  /** Takes the parameters of `elicitation/create`. */
  ask(request: unknown, signal?: AbortSignal): Promise<Elicited>;
}

/** Whom a request is made for. */
export type Caller = Partial<Pick<RunIdentity, 'conversationId' | 'depth' | 'user'>>;

const requestSchema = z.union([
  z.object({ mode: z.literal('url'), message: z.string(), url: z.url({ protocol: /^https?$/ }) }),
  z.object({
    mode: z.literal('form').optional(),
    message: z.string(),
    requestedSchema: z.object({
      properties: z.record(z.string(), z.unknown()).default({}),
      required: z.array(z.string()).default([]),
    }),
  }),
]);

/** Gives each audience one form at a time, so that the fields of two never mix. */
export class Askers {
  readonly #prompter: Prompter;
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(prompter: Prompter) {
    this.#prompter = prompter;
  }

  /** `label` names the server, which every question shows. */
  for(label: string, { conversationId, depth = 0, user }: Caller): Asker {
    const address = conversationId === undefined ? {} : addressOf({ conversationId, depth, user });
    const audience = JSON.stringify(address);
    return {
      audience,
      ask: (request, signal) => {
        const ask = (question: Question): ReturnType<Ask> =>
          abortable(this.#prompter.ask({ ...question, ...address }, { signal }), signal);
        return this.#inTurn(audience, signal, () => elicit(request, label, ask)).catch((cause: unknown) => {
          if (signal?.aborted) throw cause;
          const message = `It asked the user a question, which got no answer: ${messageOf(cause)}`;
          throw new TernoError('invalid_input', message, { cause });
        });
      },
    };
  }

  #inTurn(key: string, signal: AbortSignal | undefined, work: () => Promise<Elicited>): Promise<Elicited> {
    const earlier = this.#queues.get(key) ?? Promise.resolve();
    const answer = abortable(earlier, signal).then(work);
    const queue: Promise<unknown> = Promise.allSettled([earlier, answer]).then(
      () => this.#queues.get(key) === queue && this.#queues.delete(key),
    );
    this.#queues.set(key, queue);
    return answer;
  }
}

async function elicit(raw: unknown, label: string, ask: Ask): Promise<Elicited> {
  const request = requestSchema.safeParse(raw).data;
  if (!request) throw new Error('it is neither a form nor a web address.');
  const heading = `${label} asks: ${printable(headOf(request.message.trim(), MAX_MESSAGE))}`;
  if (request.mode === 'url') {
    // Shown and never opened or fetched. `href` spells a look-alike host in punycode.
    const { href, host } = new URL(request.url);
    const question = `${heading}\nIf you trust ${host}, open this in your browser:\n${href}`;
    return { action: (await agrees(ask, question, 'Done')) ? 'accept' : 'decline' };
  }
  const { properties, required } = request.requestedSchema;
  if (Object.keys(properties).length === 0)
    return (await agrees(ask, heading, 'Accept')) ? { action: 'accept', content: {} } : { action: 'decline' };
  const content = await fillForm(heading, properties, required, ask);
  return content ? { action: 'accept', content } : { action: 'decline' };
}

async function agrees(ask: Ask, question: string, yes: string): Promise<boolean> {
  const { selected, text = '' } = await ask({ question, options: [{ label: yes }, { label: 'Decline' }] });
  return ['y', 'yes', yes.toLowerCase()].includes((selected[0] ?? text).trim().toLowerCase());
}
