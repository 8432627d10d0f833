import { quickRequire } from '@terno/internal/modules/quick-require';
import type { APIError, ClientOptions, OpenAI } from 'openai';

/** Loads the SDK, and makes a client of it. */
export async function createClient(options: ClientOptions): Promise<OpenAI> {
  const sdk =
    quickRequire<typeof import('openai/client')>('openai/client', import.meta.url) ?? (await import('openai/client'));

  class Client extends sdk.OpenAI {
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
  return new Client(options);
}
