import { isObject } from '@terno/internal/is-object';
import { type JsonObject, TernoError } from '@terno/protocol';

/** What an adapter passes on to servers that take it. */
export interface SamplingOptions {
  /** Default: the model's own. A model that refuses it goes without, and you get a notice. */
  temperature?: number;
  /** As `temperature`. */
  topP?: number;
  /** Added to each request's body, as in `{ top_k: 20 }`. An object is merged into Terno's, and null removes a field. */
  extraBody?: JsonObject;
}

/** What makes a request the one that was asked for. */
const RESERVED_FIELDS = ['model', 'messages', 'input', 'system', 'instructions', 'tools', 'stream'];

interface CommonOptions extends SamplingOptions {
  headers?: Record<string, string>;
  model?: string;
  baseURL?: string;
  contextWindow?: number;
  maxOutputTokens?: number;
  dimensions?: number;
}

/** Refuses, when a client is made, options that could only fail later and less clearly. */
export function checkProviderOptions(options: CommonOptions): void {
  if (options.model !== undefined && !/\S/.test(options.model))
    throw refuse('The model option is empty. Name a model.');
  for (const name of ['contextWindow', 'maxOutputTokens', 'dimensions'] as const) {
    const value = options[name];
    if (value !== undefined && !(Number.isInteger(value) && value > 0)) {
      throw refuse(`The ${name} option must be a whole number above 0, not ${value}.`);
    }
  }
  for (const name of ['temperature', 'topP'] as const) {
    const value = options[name];
    const most = name === 'topP' ? 1 : 2;
    if (value !== undefined && !(typeof value === 'number' && value >= 0 && value <= most))
      throw refuse(`The ${name} option must be a number from 0 to ${most}, not ${value}.`);
  }
  const { extraBody = {}, headers = {} } = options;
  if (!isObject(extraBody)) throw refuse('The extraBody option must be an object, such as { "top_k": 20 }.');
  const reserved = RESERVED_FIELDS.find((name) => name in extraBody);
  if (reserved) throw refuse(`The extraBody option can't set ${reserved}, which Terno writes itself.`);
  for (const [name, value] of Object.entries(headers)) {
    // The value is not quoted, since it may be a key.
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\x7e\xa0-\xff]/.test(String(value).trim()))
      throw refuse(
        `The header "${name.split(/[\s:=]/)[0]}" has a character in its name or value that HTTP can't carry. Check the headers option.`,
      );
  }
  if (options.baseURL === undefined) return;
  const setting = 'The baseURL option (--base-url, TERNO_LLM_BASE_URL)';
  if (!/^https?:\/\//i.test(options.baseURL) || !URL.canParse(options.baseURL)) {
    throw refuse(`${setting} must be a URL that starts with http:// or https://.`);
  }
  const { username, password } = new URL(options.baseURL);
  if (username || password)
    throw refuse(`${setting} must not hold a user or a password. Use the apiKey or headers option.`);
}

/** The key as a header can carry it; undefined when blank. A pasted key often brings a line end along. */
export function cleanKey(key: string | undefined, keyVariable: string): string | undefined {
  const trimmed = key?.trim();
  if (trimmed && /[^\x20-\x7e]/.test(trimmed)) {
    throw refuse(`The API key holds a character that no key has. Check the apiKey option or ${keyVariable}.`);
  }
  return trimmed || undefined;
}

export function missingKeyError(vendor: string, keyVariable: string): TernoError {
  return refuse(`There is no API key for ${vendor}. Set ${keyVariable}, or pass the apiKey option.`);
}

export function environmentVariable(name: string): string | undefined {
  return globalThis.process?.env?.[name]?.trim() || undefined;
}

/** What error messages must not quote. Placeholders such as `ollama` are ordinary words, and stay. */
export function secretsAmong(key: unknown, headers: Record<string, string> = {}): string[] {
  const values = [key, ...Object.values(headers).map((value) => value.trim().replace(/^(Bearer|Basic) /i, ''))];
  return values.filter((value): value is string => typeof value === 'string' && value.length >= 8);
}

function refuse(message: string): TernoError {
  return new TernoError('configuration', message);
}

/** For a request that goes past the vendor's SDK. The user's headers win. */
export function headersWithKey(key: string | undefined, headers: Record<string, string> = {}): Record<string, string> {
  const given = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value).trim()]);
  return { ...(key && { authorization: `Bearer ${key}` }), ...Object.fromEntries(given) };
}
