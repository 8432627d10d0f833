import type { Failure, FailureKind } from './wire-format.js';

export const serverError = {
  type: 'server_error',
  code: 'server_error',
  message: 'The server had an error.',
  param: null,
};

export function openaiFailure(kind: FailureKind, detail: string): Failure {
  const invalid = 'invalid_request_error';
  const failures: Record<FailureKind, [number, string, string | null, string]> = {
    invalid_request: [400, invalid, null, detail],
    authentication: [401, invalid, 'invalid_api_key', `Incorrect API key provided: ${detail}.`],
    unknown_model: [404, invalid, 'model_not_found', `The model \`${detail}\` does not exist.`],
    rate_limit: [429, 'tokens', 'rate_limit_exceeded', 'Rate limit reached on tokens per min.'],
    overloaded: [529, 'server_error', null, 'The engine is currently overloaded.'],
    quota: [429, 'insufficient_quota', 'insufficient_quota', 'You exceeded your current quota.'],
    context_overflow: [400, invalid, 'context_length_exceeded', `Your input exceeds the context window: ${detail}.`],
  };
  const [status, type, code, message] = failures[kind];
  return { status, body: { error: { message, type, param: null, code } } };
}
