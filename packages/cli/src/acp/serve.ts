import { isAbsolute } from 'node:path';
import { Readable, Writable } from 'node:stream';
import {
  agent,
  type ClientCapabilities,
  methods,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk';
import { onAbort } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { openProjectConversations } from '@terno/sdk';
import { type CommandContext, createContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { printAside, redirectOutput, writeAside } from '../output/print.js';
import { version } from '../version.js';
import { Editor } from './editor.js';
import { EditorSession, type Opening } from './editor-session.js';

const LISTED_SESSIONS = 200;
const CODES: Record<string, number> = { invalid_input: -32602, not_found: -32002 };
const INTERNAL_ERROR = -32603;

/** Speaks the Agent Client Protocol on stdin and stdout, until the editor hangs up. */
export async function serveAcp({ flags, signal, interactive }: CommandContext): Promise<number> {
  if (flags.continue || flags.resume !== undefined || flags.attach)
    throw new TernoError(
      'invalid_input',
      'The editor chooses conversations and files. Leave out --continue, --resume and --attach.',
    );
  if (interactive) printAside('This is for an editor to start, and now waits for one. To chat here, use: terno chat');
  // Stdout is the protocol's.
  redirectOutput(writeAside);
  const sessions = new Map<string, EditorSession>();
  let capabilities: ClientCapabilities = {};

  const contextIn = (cwd: string): CommandContext => {
    if (!isAbsolute(cwd)) throw new TernoError('invalid_input', `cwd must be an absolute path, not "${cwd}".`);
    return createContext(flags, signal, { cwd, interactive: false });
  };
  const close = async (id: string): Promise<void> => {
    const session = sessions.get(id);
    sessions.delete(id);
    await session?.close();
  };
  const open = async (opening: Opening): Promise<EditorSession> => {
    // One that is open has its turn saved now, and stays open if the opening fails.
    await sessions.get(opening.sessionId ?? '')?.cancel();
    const session = await EditorSession.open(
      contextIn(opening.cwd),
      new Editor(connection.client, capabilities),
      opening,
    );
    // It takes the place of one that is open. The editor may have gone meanwhile.
    await close(session.id);
    if (connection.signal.aborted) await session.close();
    else sessions.set(session.id, session);
    return session;
  };
  const sessionOf = ({ sessionId }: { sessionId: string }): EditorSession => {
    const session = sessions.get(sessionId);
    if (!session) throw new TernoError('not_found', `No session ${sessionId} is open. Start or load one first.`);
    return session;
  };

  const { initialize, session: on } = methods.agent;
  const connection = agent({ name: 'terno' })
    .onRequest(initialize, ({ params }) => {
      capabilities = params.clientCapabilities ?? {};
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo: { name: 'terno', title: 'Terno', version: version() },
        agentCapabilities: {
          loadSession: true,
          promptCapabilities: { image: true, embeddedContext: true },
          mcpCapabilities: { http: true, sse: true },
          sessionCapabilities: { list: {}, resume: {}, close: {} },
        },
        authMethods: [],
      };
    })
    .onRequest(on.new, ({ params }) =>
      explained(async () => {
        const session = await open(params);
        return { sessionId: session.id, modes: session.introduce() };
      }),
    )
    .onRequest(on.load, ({ params }) =>
      explained(async () => {
        const session = await open(params);
        session.replay();
        return { modes: session.introduce() };
      }),
    )
    .onRequest(on.resume, ({ params }) => explained(async () => ({ modes: (await open(params)).introduce() })))
    .onRequest(on.list, ({ params }) =>
      explained(async () => {
        const config = await contextIn(params.cwd ?? process.cwd()).config();
        const saved = await (await openProjectConversations(config)).list({ limit: LISTED_SESSIONS });
        const cwd = params.cwd ?? config.workdir;
        return { sessions: saved.map(({ id, title, updatedAt }) => ({ sessionId: id, cwd, title, updatedAt })) };
      }),
    )
    .onRequest(on.close, ({ params }) => explained(() => close(sessionOf(params).id)))
    .onRequest(on.setMode, ({ params }) => explained(async () => sessionOf(params).setMode(params.modeId)))
    .onRequest(on.prompt, ({ params, signal }) =>
      explained(async () => ({ stopReason: await sessionOf(params).prompt(params.prompt, signal) })),
    )
    .onNotification(on.cancel, ({ params }) => void sessions.get(params.sessionId)?.cancel())
    .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>));

  const release = onAbort(signal, () => connection.close());
  await connection.closed;
  release();
  process.stdin.destroy();
  await Promise.all([...sessions.keys()].map(close));
  return signal.aborted ? EXIT.interrupted : EXIT.done;
}

/** An editor shows an error's message, which the protocol's SDK would replace by "Internal error". */
async function explained<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    const code = error instanceof TernoError ? error.code : 'internal';
    throw new RequestError(CODES[code] ?? INTERNAL_ERROR, messageOf(error), { code });
  }
}
