import { quickRequire } from '../modules/quick-require.js';

/** A noncharacter, which no text holds. */
const HIDDEN_HASH = '\ufdd0';

export async function parseDotenv(content: string): Promise<Record<string, string>> {
  const { parse } = quickRequire<typeof import('dotenv')>('dotenv', import.meta.url) ?? (await import('dotenv'));
  // In a shell and in Python, only a `#` after a space begins a comment. This parser would cut `pa#ss` short.
  const parsed = parse(content.replace(/(?<=[^\s"'`=])#/g, HIDDEN_HASH));
  return Object.fromEntries(Object.entries(parsed).map(([name, value]) => [name, value.replaceAll(HIDDEN_HASH, '#')]));
}
