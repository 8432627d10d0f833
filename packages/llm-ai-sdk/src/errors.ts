import { isJson, messageOf } from '@terno/internal/text';
import { type Endpoint, interruptedError, providerError, requestError } from '@terno/llm-kit';
import { TernoError } from '@terno/protocol';

/** The AI SDK's errors hold the whole request, so none is kept as a cause. */
interface SdkError extends Error {
  statusCode?: number;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
}

/** For what `doStream` throws. */
export function callError(error: unknown, endpoint: Endpoint): TernoError {
  if (error instanceof TernoError) return error;
  const { name, statusCode: status, responseHeaders, responseBody, cause } = (error ?? {}) as SdkError;
  if (status !== undefined && status < 300) return interruptedError(endpoint, cause ?? messageOf(error));
  if (status !== undefined) {
    const body = responseBody && isJson(responseBody) ? JSON.parse(responseBody) : responseBody || messageOf(error);
    const failure = providerError({ status, headers: new Headers(responseHeaders), body }, endpoint);
    if (failure.code !== 'authentication' || status === 403) return failure;
    // Servers quote the key that they refuse, and only the provider knows it.
    return new TernoError(
      'authentication',
      `${endpoint.label} refused the API key (HTTP ${status}). Check the key that its provider was given.`,
    );
  }
  if (name === 'AI_APICallError' || (error instanceof TypeError && cause))
    return requestError(cause ?? messageOf(error), endpoint);
  const code = /Unsupported|InvalidPrompt|InvalidDataContent/.test(name ?? '') ? 'invalid_request' : 'configuration';
  return new TernoError(code, `${endpoint.label} could not make the request: ${messageOf(error)}`);
}

/** For an error inside a stream: the server's own report, or the provider's failure to read on. */
export function streamError(error: unknown, endpoint: Endpoint): TernoError {
  if (error instanceof TernoError) return error;
  if (!(error instanceof Error)) return providerError({ body: error }, endpoint);
  const { statusCode = 0, cause } = error as SdkError;
  return statusCode >= 400 ? callError(error, endpoint) : interruptedError(endpoint, cause ?? error.message);
}
