import { messageOf, printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

export function labelOf(server: string): string {
  return `MCP server ${printable(JSON.stringify(server))}`;
}

/** A message that is safe to show: no secret of the entry, and nothing that a terminal would obey. */
export function safeMessageOf(error: unknown, server?: { redact(text: string): string }): string {
  return printable(server?.redact(messageOf(error)) ?? messageOf(error));
}

/** Errors inside this package say "it". On the way out they get the server's name. */
export function serverError(name: string, error: unknown, server?: { redact(text: string): string }): TernoError {
  const { code = 'connection', retryable = false } = error instanceof TernoError ? error : {};
  return new TernoError(code, `${labelOf(name)}: ${safeMessageOf(error, server)}`, { retryable });
}
