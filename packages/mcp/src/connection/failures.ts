import { stripVTControlCharacters } from 'node:util';
import { headOf, messageOf, tailOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { ErrorCode, LATEST_PROTOCOL_VERSION, McpError, SseError, StreamableHTTPError } from './sdk.js';

const UNSUPPORTED_REVISION = -32022;

export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof StreamableHTTPError || error instanceof SseError ? error.code : undefined;
}

/** Whether our own limit ran out. Servers use the SDK's code for that too, with meanings of their own. */
export function isTimeout(error: unknown, timeoutMs: number): boolean {
  if (!(error instanceof McpError) || error.code !== ErrorCode.RequestTimeout) return false;
  return (error.data as { timeout?: number } | undefined)?.timeout === timeoutMs;
}

export function isRevisionRefusal(error: unknown): boolean {
  if (error instanceof McpError) return error.code === UNSUPPORTED_REVISION;
  return error instanceof StreamableHTTPError && /"code":\s*-32022\b/.test(error.message);
}

/** Says what the SDK threw in words that a user or a model can act on. */
export function explain(cause: unknown, redact: (text: string) => string): TernoError {
  if (cause instanceof TernoError) return cause;
  if (isRevisionRefusal(cause)) {
    return new TernoError(
      'unsupported_version',
      `It speaks only a revision of MCP newer than ${LATEST_PROTOCOL_VERSION}, the last that Terno speaks. Turn on its support for older clients, or run an earlier release of it.`,
    );
  }
  const message = redact(messageOf(cause));
  if (cause instanceof McpError) {
    const reason = headOf(message.replace(/^(MCP error -?\d+: )+/, ''), 4000);
    return new TernoError('provider_error', `It answered with error ${cause.code}: ${reason}`);
  }
  const status = httpStatusOf(cause);
  if (status === 401 || status === 403) {
    return new TernoError('configuration', `It refused access (HTTP ${status}). Check its headers and your rights.`);
  }
  if (status !== undefined && status >= 300) {
    const body = headOf(message.replace(/^.*?error: (Error POSTing to endpoint: )?|<[^<>]*>/g, ' '), 2000);
    const detail = headOf(body.replace(/\s+/g, ' ').trim(), 300);
    const advice = status >= 500 || status === 429 ? 'Try again later.' : 'Check its "url".';
    return new TernoError('provider_error', `It answered HTTP ${status}${detail && ` (${detail})`}. ${advice}`);
  }
  if (status !== undefined || (cause instanceof Error && /^(\$?Zod|Syntax)Error$/.test(cause.name))) {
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
