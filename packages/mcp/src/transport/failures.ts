import { stripVTControlCharacters } from 'node:util';
import { headOf, messageOf, tailOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { NOBODY_TO_ASK } from '../elicitation/asker.js';
import { ProtocolError, ProtocolErrorCode, SdkError, SdkErrorCode, SdkHttpError, SseError } from './sdk.js';

const NEWEST_REVISION = '2026-07-28';
const INVALID_ANSWERS = [
  SdkErrorCode.ClientHttpUnexpectedContent,
  SdkErrorCode.InvalidResult,
  SdkErrorCode.UnsupportedResultType,
];

/** The error with which a transport answers a request whose stream ended first. */
export const STREAM_ENDED = { code: -1, message: 'The stream ended before the answer.' };

const needsQuestions = z.object({ requiredCapabilities: z.object({ elicitation: z.object({}) }) });
const needsVisits = z.object({ elicitations: z.array(z.object({ message: z.string(), url: z.string() })) });

export function httpStatusOf(error: unknown): number | undefined {
  if (error instanceof SdkHttpError) return error.status;
  return error instanceof SseError ? error.code : undefined;
}

export function isRevisionRefusal(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
  return error instanceof SdkHttpError && /"code":\s*-32022\b/.test(error.message);
}

/** Says what the SDK threw in words that a user or a model can act on. */
export function explain(cause: unknown, redact: (text: string) => string): TernoError {
  if (cause instanceof TernoError) return cause;
  if (isRevisionRefusal(cause)) {
    return new TernoError(
      'unsupported_version',
      `It speaks only a revision of MCP newer than ${NEWEST_REVISION}, the last that Terno speaks. Upgrade Terno, or run an earlier release of the server.`,
    );
  }
  const message = redact(messageOf(cause));
  if (cause instanceof ProtocolError) {
    if (cause.code === STREAM_ENDED.code && cause.message === STREAM_ENDED.message)
      return new TernoError('connection', 'The connection was lost.');
    if (needsQuestions.safeParse(cause.data).success) return new TernoError('configuration', NOBODY_TO_ASK);
    const visits = needsVisits.safeParse(cause.data).data?.elicitations ?? [];
    const advice = visits.map((visit) => ` The user must first open ${visit.url} (${visit.message}).`).join('');
    const reason = headOf(message.replace(/^(MCP error -?\d+: )+/, '') + advice, 4000);
    return new TernoError('provider_error', `It answered with error ${cause.code}: ${reason}`);
  }
  const status = httpStatusOf(cause);
  if (status === 401 || status === 403) {
    return new TernoError('configuration', `It refused access (HTTP ${status}). Check its headers and your rights.`);
  }
  if (status !== undefined && status >= 300) {
    const body = headOf(message.replace(/^(SSE error|Error POSTing to endpoint): |<[^<>]*>/g, ' '), 2000);
    const detail = headOf(body.replace(/\s+/g, ' ').trim(), 300);
    const advice = status >= 500 || status === 429 ? 'Try again later.' : 'Check its "url".';
    return new TernoError('provider_error', `It answered HTTP ${status}${detail && ` (${detail})`}. ${advice}`);
  }
  const invalid = cause instanceof SdkError && INVALID_ANSWERS.includes(cause.code);
  if (invalid || status !== undefined || (cause instanceof Error && /^(\$?Zod|Syntax)Error$/.test(cause.name))) {
    return new TernoError('invalid_output', 'Its answer is not valid MCP. Check that its entry names an MCP server.');
  }
  return new TernoError('connection', headOf(message, 1000));
}

/** The lines of a server's stderr most likely to name the cause, as a sentence to append. */
export function lastWords(stderr: string): string {
  const lines = stripVTControlCharacters(stderr)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !/^(at |Node\.js v|[\^~{}]+$)/.test(line));
  return lines.length === 0 ? '' : ` Its last output: ${tailOf(lines.slice(-6).join(' | '), 600)}`;
}
