import type { Client, ConnectionOptions } from '@temporalio/client';
import type { Input } from '@terno/core';
import { claim, createState, jsonSchemaOf, userMessage } from '@terno/core/loop';
import { secretDetector } from '@terno/internal/secrets/detector';
import { dataMasker } from '@terno/internal/secrets/mask';
import { checkUser } from '@terno/internal/users/identity';
import { type ConversationState, type JsonValue, type Schema, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { FORMAT_VERSION, type RunInput, USER_FORMAT_VERSION, WORKFLOW_TYPE } from '../contract.js';
import { bytesOf, MAX_PAYLOAD_BYTES } from '../payload.js';
import { loadClientSdk, parse, unreachable } from '../sdk.js';
import { DurableRun, type Mask } from './durable-run.js';
import { translate } from './errors.js';

export interface ConnectOptions {
  /** The one that the agent's workers serve. */
  taskQueue: string;
  /** Default: `localhost:7233`, without TLS. */
  connection?: ConnectionOptions;
  namespace?: string;
  /** Your own Temporal client, in place of `connection` and `namespace`. It stays yours to close. */
  client?: Client;
  /** Temporal stores what it is sent, so keys of known shapes are masked first, and these values too. `false` masks nothing. */
  secrets?: readonly (string | undefined)[] | false;
}

export interface StartOptions<Output = undefined> {
  /** The workflow's id. An id starts one run only, so a request that is sent twice can't start two. Default: random. */
  id?: string;
  /** Continues the conversation of this run, which must have ended. */
  after?: string;
  /** Continues this conversation, such as one from a store. */
  state?: ConversationState;
  /** Whom the run is for. A conversation that it continues must be theirs. Default: that conversation's user. */
  user?: string;
  /** For tools and hooks. It is kept in the run's history, and not with the conversation. */
  context?: JsonValue;
  /** The answer must be JSON that fits this. */
  output?: Schema<Output>;
}

/** An agent that workers run. */
export interface DurableAgent extends AsyncDisposable {
  /** Returns once Temporal has recorded the run. */
  start<Output = undefined>(input: Input, options?: StartOptions<Output>): Promise<DurableRun<Output>>;
  /** A run that any process started. */
  get(id: string): DurableRun;
  /** Runs go on. Idempotent. */
  close(): Promise<void>;
}

const anObject = (value: unknown): boolean => typeof value === 'object' && value !== null;
const connectSchema = z.strictObject({
  taskQueue: z.string().min(1).max(200),
  connection: z.custom<ConnectionOptions>(anObject, 'must be such as { address }').optional(),
  namespace: z.string().min(1).optional(),
  client: z.custom<Client>(anObject, 'must be a Temporal Client').optional(),
  secrets: z.union([z.array(z.string().optional()), z.literal(false)], 'must be a list of values, or false').optional(),
});
/** No slash, which subagents' ids have. */
const idSchema = z.string().regex(/^\w[\w.:-]{0,149}$/, 'use up to 150 letters, digits, _ . : or -');
const count = z.int().nonnegative();
/** Enough that the workflow can't trip over it. */
const stateSchema = z.object({
  version: z.literal(1, 'this release reads format 1'),
  id: z.string().min(1),
  epoch: count,
  subagents: count,
  usage: z.record(z.string(), count),
  messages: z.array(
    z.object({ role: z.enum(['user', 'assistant', 'tool']), content: z.array(z.object({ type: z.string() })).min(1) }),
  ),
});
const startSchema = z
  .strictObject({
    id: idSchema.optional(),
    after: idSchema.optional(),
    state: stateSchema.optional(),
    user: z.string().optional(),
    context: z.json('must be JSON').optional(),
    output: z.custom(anObject, 'must be a schema').optional(),
  })
  .refine(({ after, state }) => !(after && state), 'Give `after` or `state`, not both');

export async function connect(given: ConnectOptions): Promise<DurableAgent> {
  const options = parse(connectSchema, given, 'configuration', 'options for connect');
  const client = options.client ?? (await openClient(options));
  const detector = options.secrets === false ? undefined : secretDetector(options.secrets);
  // A masker remembers each object that it has seen, and a caller may change one and send it again.
  const mask: Mask = (value) => (detector ? dataMasker(detector)(value) : value);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= options.client ? Promise.resolve() : client.connection.close();
    return closing;
  };
  return {
    async start<Output>(input: Input, start: StartOptions<Output> = {}) {
      if (closing) throw new TernoError('closed', 'This durable agent is closed. Connect again.');
      const { id = crypto.randomUUID() } = parse(startSchema, start, 'invalid_input', 'options for start');
      const args = [runInput(id, mask(input), start)];
      await client.workflow
        .start(WORKFLOW_TYPE, {
          workflowId: id,
          taskQueue: options.taskQueue,
          args,
          workflowIdReusePolicy: 'REJECT_DUPLICATE',
        })
        .catch((error: unknown) => {
          throw translate(error, id);
        });
      return new DurableRun(client, id, mask, start.output);
    },
    get: (id) => new DurableRun(client, parse(idSchema, id, 'invalid_input', 'run id'), mask),
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function openClient({ connection, namespace }: ConnectOptions): Promise<Client> {
  const sdk = await loadClientSdk();
  const opened = await sdk.Connection.connect(connection).catch((cause: unknown) => {
    throw unreachable(connection?.address, cause);
  });
  return new sdk.Client({ connection: opened, namespace });
}

function runInput(
  id: string,
  input: Input,
  { after, state = createState(id), output, user, context }: StartOptions<unknown>,
): RunInput {
  checkUser(state.user);
  claim({ ...state }, user);
  const message = userMessage(input);
  if (message.content.length === 0) throw new TernoError('invalid_input', 'The input is empty. Give the agent a task.');
  const run: RunInput = {
    version: (user ?? state.user) === undefined ? FORMAT_VERSION : USER_FORMAT_VERSION,
    agent: 'main',
    depth: 0,
    from: after ? { workflowId: after } : { state },
    input: message,
    user,
    context,
    outputSchema: output && jsonSchemaOf(output, 'the output'),
  };
  if (bytesOf(run) <= MAX_PAYLOAD_BYTES) return run;
  throw new TernoError(
    'invalid_input',
    'The input and state of a durable run may hold 1.5 MiB. Let a tool fetch large files, and continue a long conversation with `after`.',
  );
}
