import { TernoError } from '@terno/protocol';
import { z } from 'zod';

const mebibyte = 1024 ** 2;
const unitBytes: Record<string, number> = { '': 1, k: 1024, m: mebibyte, g: 1024 * mebibyte };

function bytesOf(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) *(?:([kmg])i?)?b?$/.exec(text.trim().toLowerCase()) ?? [];
  return Math.floor(Number(amount) * (unitBytes[unit] ?? Number.NaN));
}

function numeric(read: (text: string) => number, fits: (value: number) => boolean, need: string): z.ZodType<number> {
  return z.string().transform(read).refine(fits, `must be ${need}`);
}

function size(leastMebibytes: number): z.ZodType<number> {
  const fits = (bytes: number): boolean => Number.isSafeInteger(bytes) && bytes >= leastMebibytes * mebibyte;
  return numeric(bytesOf, fits, `a size such as 512m or 2g, and at least ${leastMebibytes}m`);
}

/** The kinds of value that the built-in sandboxes take. Each arrives as text. */
export const optionTypes = {
  text: (): z.ZodType<string> => z.string().trim().min(1, 'must not be empty'),
  flag: (): z.ZodType<boolean> => z.stringbool({ error: 'must be true or false' }).default(false),
  memory: (): z.ZodType<number> => size(128),
  disk: (): z.ZodType<number> => size(1).default(512 * mebibyte),
  cpus: (): z.ZodType<number> => numeric(Number, (n) => n >= 0.01 && n <= 4096, 'a number such as 0.5 or 2'),
  processes: (): z.ZodType<number> =>
    numeric(Number, (n) => Number.isInteger(n) && n >= 16 && n <= 1e6, 'a whole number, at least 16').default(256),
};

/** A misspelt limit must not pass for a limit, so unknown names are refused. */
export function parseSandboxOptions<Shape extends z.ZodRawShape>(
  sandbox: string,
  shape: Shape,
  options: Record<string, string>,
): z.output<z.ZodObject<Shape>> {
  const texts = Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  const parsed = z.strictObject(shape).safeParse(Object.fromEntries(texts));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `The ${sandbox} sandbox has no option ${issue.keys.join(' or ')}. It has: ${Object.keys(shape).join(', ')}.`
      : `The ${sandbox} sandbox's option ${issue.path.join('.')} ${issue.message}.`,
  );
  throw new TernoError('configuration', problems.join(' '));
}

export function describeSize(bytes: number): string {
  return bytes % (1024 * mebibyte) === 0 ? `${bytes / 1024 / mebibyte} GB` : `${Math.round(bytes / mebibyte)} MB`;
}
