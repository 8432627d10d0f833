import { type APIError, OpenAI as VendorClient } from 'openai';

export class OpenAI extends VendorClient {
  /** The SDK keeps only an error body's `error` member, while vLLM, Mistral and Gemini explain themselves elsewhere. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const isUsual = typeof body === 'object' && body !== null && 'error' in body;
    return super.makeStatusError(
      status,
      isUsual ? body : { error: Array.isArray(body) ? body[0] : body },
      message,
      headers,
    );
  }
}
