import { isObject } from '@terno/internal/is-object';
import { pricesProblem } from '@terno/internal/model/pricing';
import type { JsonObject, Price, ToolChoice } from '@terno/protocol';
import { count, oneOf, type Parser, text } from './values.js';

const PROVIDERS = ['anthropic', 'openai', 'openai-compatible', 'local'] as const;

export type Provider = (typeof PROVIDERS)[number];

/** What it leaves out is the main model's, if both are on one server. */
export interface FallbackModel {
  model: string;
  provider?: Provider;
  baseURL?: string;
  apiKey?: string;
  contextWindow?: number;
}

export const provider: Parser<Provider> = oneOf(...PROVIDERS);

/** From 0 to `most`. A decimal comma is refused, since 1,500 could mean either. */
export function decimal(most: number): Parser<number> {
  return (raw) => {
    const value = numberOf(raw);
    if (!(value <= most)) throw new Error(`a number from 0 to ${most}, such as 0.7.`);
    return value;
  };
}

export const dollars: Parser<number> = (raw) => {
  const value = numberOf(typeof raw === 'string' ? raw.replace(/^\s*(US)?\$|\s*(\$|USD)\s*$/gi, '') : raw);
  if (!(value > 0)) throw new Error('an amount of US dollars above 0, such as 2.50.');
  return value;
};

function numberOf(raw: unknown): number {
  if (typeof raw === 'number') return raw >= 0 ? raw : Number.NaN;
  return /^\s*(\d+\.?\d*|\.\d+)\s*$/.test(String(raw)) ? Number(raw) : Number.NaN;
}

/** A variable holds JSON as text. */
function fromJson(raw: unknown): unknown {
  if (typeof raw !== 'string' || !/^\s*[[{]/.test(raw)) return raw;
  try {
    return JSON.parse(raw);
  } catch {
    throw new Error('valid JSON, with names and text in double quotes.');
  }
}

export const jsonObject: Parser<JsonObject> = (raw) => {
  const value = fromJson(raw);
  if (!isObject(value)) throw new Error('a JSON object, such as {"top_k": 20}.');
  return value as JsonObject;
};

export const prices: Parser<Record<string, Price>> = (raw) => {
  const value = fromJson(raw);
  const problem = pricesProblem(value);
  if (problem) throw new Error(`corrected. ${problem}`);
  return value as Record<string, Price>;
};

/** An object, or `Name: value` and `Name=value`, a line each or with commas between. */
export const headers: Parser<Record<string, string>> = (raw, folder) => {
  const value = fromJson(raw);
  const expected = new Error('headers such as X-Team: search, or a JSON object of them.');
  const entries = isObject(value)
    ? Object.entries(value)
    : text(value, folder)
        .replace(/,$/, '')
        .split(/\s*\n\s*|,\s*(?=[\w-]+\s*[:=])/)
        .map((line) => /^([\w-]+)\s*[:=](.*)$/.exec(line)?.slice(1) ?? []);
  if (entries.some(([, each]) => each === undefined || typeof each === 'object')) throw expected;
  return Object.fromEntries(entries.map(([name, each]) => [name, String(each).trim()]));
};

/** Any other word than the three modes names a tool. */
export const toolChoice: Parser<ToolChoice> = (raw, folder) => {
  const value = fromJson(raw);
  if (isObject(value)) return { name: text(value.name, folder) };
  const word = text(value, folder);
  return (['auto', 'none', 'required'] as const).find((mode) => mode === word.toLowerCase()) ?? { name: word };
};

/** A list, or text with commas between. Each is `MODEL`, `PROVIDER:MODEL` or an object. */
export const fallbackModels: Parser<FallbackModel[]> = (raw, folder) =>
  [fromJson(raw)]
    .flat()
    .flatMap((entry) => (typeof entry === 'string' ? entry.split(',').filter((name) => name.trim() !== '') : [entry]))
    .map((entry) => {
      if (typeof entry !== 'string') return fallbackObject(entry, folder);
      // Ollama's names have colons of their own.
      const named = PROVIDERS.find((each) => entry.trim().toLowerCase().startsWith(`${each}:`));
      return fallbackObject({ provider: named, model: named ? entry.slice(entry.indexOf(':') + 1) : entry }, folder);
    });

function fallbackObject(entry: unknown, folder: string): FallbackModel {
  const parsers: Record<string, Parser<unknown>> = {
    model: text,
    provider,
    baseURL: text,
    apiKey: text,
    contextWindow: count,
  };
  const given = isObject(entry) ? Object.entries(entry).filter(([, value]) => value !== undefined) : [];
  // A misspelt baseURL would send the conversation to the vendor.
  const parsed = given.every(([name]) => Object.hasOwn(parsers, name))
    ? Object.fromEntries(given.map(([name, value]) => [name, parsers[name]?.(value, folder)]))
    : {};
  if (!parsed.model)
    throw new Error(
      `a list of models, each a name such as openai:gpt-6.1-terra or an object with ${Object.keys(parsers).join(', ')}.`,
    );
  return parsed as unknown as FallbackModel;
}
