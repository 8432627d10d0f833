import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';

const MAX_MESSAGE_LENGTH = 600;

export function reasonOf(error: unknown, redactor: Redactor): Reason {
  if (error instanceof TernoError) return redacted(error, redactor);
  return redacted({ code: 'browser_error', message: `The browser failed: ${messageOf(error)}` }, redactor);
}

export function redacted({ code, message, step }: Reason, redactor: Redactor): Reason {
  return { code, ...(step && { step }), message: headOf(redactor.redact(message), MAX_MESSAGE_LENGTH) };
}
