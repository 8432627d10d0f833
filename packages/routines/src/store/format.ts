import { createHash } from 'node:crypto';
import { messageOf } from '@terno/internal/text';
import { type JsonObject, type JsonSchema, type JsonValue, TernoError } from '@terno/protocol';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { type Bound, boundSchema } from '../bounds/bounds.js';
import { type Unescaped, unescapedSchema } from '../bounds/unescaped.js';
import { ROUTINE_NAME } from '../names.js';
import type { Outcome } from '../script/engine.js';

export const FORMAT_VERSION = 1;

/** What a job cost with a model. */
export interface JobCost {
  requests: number;
  tokens: number;
  costUsd?: number;
}

/** A run with made-up values in place of the real ones. */
export interface RecordedRun {
  at: string;
  input: JsonObject;
  steps: ({ tool: string; input: JsonObject } & Outcome)[];
  returned?: JsonValue;
}

/** What one call rests on: its tool's arguments, and whatever the tool names, such as tables. */
export interface Fingerprints {
  tool: string;
  input?: JsonObject;
  prints: Record<string, string>;
}

export interface Routine {
  name: string;
  description: string;
  revision: number;
  inputs: Record<string, JsonSchema>;
  code: string;
  /** Where its paths start, from the library's root. Without one, it runs in any folder. */
  folder?: string;
  /** The calls that were approved. A run makes no other. */
  bounds: Bound[];
  unescaped?: Unescaped[];
  /** Whether a run stops where a pattern misses a line that names an input, or finds no place for one. In the example none did. */
  strictPatterns?: boolean;
  /** The expressions of the code that were empty, or the like, in the example. Any other that is stops a run. */
  tolerated?: string[];
  fingerprints: Fingerprints[];
  /** A hash of each of the project's scripts that it runs, by path. */
  programs?: Record<string, string>;
  taught: JobCost;
  /** Of the request that taught it, as short hashes of its words. */
  wording?: string[];
  /** A hash of the code that was verified. Code that was edited since must still pass the recorded run. */
  verified: string;
  recorded?: RecordedRun;
}

const object = z.record(z.string(), z.any());
const routineSchema = z.object({
  name: z.string().regex(ROUTINE_NAME),
  description: z.string(),
  revision: z.int().min(1),
  inputs: z.record(z.string(), object),
  code: z.string(),
  folder: z.string().optional(),
  bounds: z.array(boundSchema),
  fingerprints: z.array(
    z.object({ tool: z.string(), input: object.optional(), prints: z.record(z.string(), z.string()) }),
  ),
  unescaped: z.array(unescapedSchema).optional(),
  strictPatterns: z.boolean().optional(),
  tolerated: z.array(z.string()).optional(),
  programs: z.record(z.string(), z.string()).optional(),
  taught: z.object({ requests: z.number(), tokens: z.number(), costUsd: z.number().optional() }),
  wording: z.array(z.string()).optional(),
  verified: z.string(),
  recorded: z
    .object({
      at: z.iso.datetime(),
      input: object,
      steps: z.array(z.looseObject({ tool: z.string(), input: object })),
      returned: z.any().optional(),
    })
    .optional(),
});

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

export function formatRoutine(routine: Routine): string {
  const { name, description, revision, inputs, code, bounds, fingerprints, taught, verified, recorded } = routine;
  const { folder, unescaped = [], programs = {}, tolerated = [] } = routine;
  const options = { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: 'literal' } as const;
  const lines = (items: readonly unknown[]): string =>
    items.length === 0 ? ' []' : items.map((each) => `\n  - ${JSON.stringify(each)}`).join('');
  const head = { format: 'terno-routine', version: FORMAT_VERSION, name, description, revision, folder, inputs, code };
  return [
    stringify(head, options),
    `# The only calls that a run may make.\nbounds:${lines(bounds)}\n`,
    ...(unescaped.length > 0 ? [`# What an input can't hold.\nunescaped:${lines(unescaped)}\n`] : []),
    ...(tolerated.length > 0
      ? [
          `# These are not checked for missing or misread values, since the example had such.\ntolerated:${lines(tolerated)}\n`,
        ]
      : []),
    `# A run stops if one of these has changed.\nfingerprints:${lines(fingerprints)}\n`,
    ...(Object.keys(programs).length > 0 ? [stringify({ programs }, options)] : []),
    `${stringify({ strictPatterns: routine.strictPatterns || undefined, taught, verified }, options)}wording: ${JSON.stringify(routine.wording ?? [])}\n`,
    ...(recorded
      ? [`# For \`terno routines test\`. Its values are made up.\n${stringify({ recorded }, options)}`]
      : []),
  ].join('\n');
}

export function parseRoutine(text: string, path: string): Routine {
  const damaged = (problem: string): TernoError =>
    new TernoError(
      'invalid_input',
      `${path} is no valid routine (${problem}). Mend it, or forget it and teach it again.`,
    );
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = parse(text, { logLevel: 'error' });
  } catch (error) {
    throw damaged(messageOf(error).split('\n')[0] ?? '');
  }
  if (data?.format !== 'terno-routine' || typeof data.version !== 'number')
    throw damaged('it names no format and version');
  if (data.version > FORMAT_VERSION)
    throw new TernoError(
      'unsupported_version',
      `${path} has format ${data.version}; this release reads ${FORMAT_VERSION}. Upgrade Terno.`,
    );
  const parsed = routineSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw damaged(`${issue?.path.join('.')}: ${issue?.message}`);
}
