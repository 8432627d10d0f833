import type { Approval, Attachment } from '@terno/protocol';
import { z } from 'zod';

/** A request that is refused, with a message for its sender. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** All that is taken from a client: a new message, or decisions on the calls that wait. */
export type ChatRequest = { chatId: string } & (
  | { text: string; attachments: Attachment[]; regenerate: boolean }
  | { approvals: Record<string, Approval> }
);

const MAX_REASON_LENGTH = 2000;
const CHAT_ID = /^[\w-]{1,128}$/;

const message = z.object({ role: z.enum(['user', 'assistant']), parts: z.array(z.looseObject({ type: z.string() })) });
const body = z.object({
  id: z.string(),
  trigger: z.string().optional(),
  messages: z.array(z.unknown()).optional(),
  message: z.unknown().optional(),
});
const decided = z.object({
  state: z.literal('approval-responded'),
  approval: z.object({ id: z.string(), approved: z.boolean(), reason: z.string().optional() }),
});
const file = z.object({ url: z.string(), filename: z.string().optional() });

export function checkedChatId(id: string): string {
  if (CHAT_ID.test(id)) return id;
  throw new Refusal(400, "A chat's id must be 1 to 128 letters, digits, _ or -.");
}

export async function readChatRequest(request: Request, maxBytes: number): Promise<ChatRequest> {
  // A page on another site can post plain text with the user's cookies, but not JSON.
  if (request.headers.has('origin') && !/^application\/json\b/i.test(request.headers.get('content-type') ?? ''))
    throw new Refusal(415, 'Send application/json.');
  const given = body.safeParse(await jsonOf(request, maxBytes)).data;
  const last = message.safeParse(given?.message ?? given?.messages?.at(-1)).data;
  if (!given || !last) throw new Refusal(400, 'Send { id, messages } as useChat does, or { id, message }.');
  const chatId = checkedChatId(given.id);
  if (last.role === 'assistant') return { chatId, approvals: decisionsIn(last.parts) };

  const text = last.parts.flatMap((part) => (part.type === 'text' && typeof part.text === 'string' ? part.text : []));
  const attachments = last.parts.filter((part) => part.type === 'file').map(attachmentOf);
  if (text.join('').trim() === '' && attachments.length === 0) throw new Refusal(400, 'The message is empty.');
  return { chatId, text: text.join('\n'), attachments, regenerate: given.trigger === 'regenerate-message' };
}

async function jsonOf(request: Request, maxBytes: number): Promise<unknown> {
  const tooLarge = new Refusal(413, `A request may hold ${maxBytes} bytes. Send only the last message, or less.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    throw new Refusal(400, 'The body is not JSON.');
  }
}

function decisionsIn(parts: readonly unknown[]): Record<string, Approval> {
  return Object.fromEntries(
    parts.flatMap((part): [string, Approval][] => {
      const { id, approved, reason } = decided.safeParse(part).data?.approval ?? {};
      if (id === undefined) return [];
      return [
        [id, approved ? { decision: 'allow' } : { decision: 'deny', reason: reason?.slice(0, MAX_REASON_LENGTH) }],
      ];
    }),
  );
}

/** Only bytes that came in the request: an address or a path would have the server fetch for the client. */
function attachmentOf(part: unknown): Attachment {
  const { url = '', filename } = file.safeParse(part).data ?? {};
  const head = /^data:[^,]{0,200};base64,/.exec(url)?.[0];
  if (!head) throw new Refusal(400, 'Send a file as a data: URL in base64.');
  return { name: filename?.slice(-200) || 'file', data: Buffer.from(url.slice(head.length), 'base64') };
}
