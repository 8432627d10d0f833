import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runTerno, scratch } from '../../../test/support/cli.js';
import { serve } from '../../../test/support/llm.js';

/** The outside libraries that a command loads, from V8's record of the scripts that it ran. */
async function librariesOf(args: string[], env = {}) {
  const cwd = scratch();
  const record = join(cwd, '../coverage');
  const { code, stderr } = await runTerno(args, { cwd, env: { ...env, NODE_V8_COVERAGE: record } });
  expect(code, stderr).toBe(0);
  const names = readdirSync(record)
    .flatMap((file) => JSON.parse(readFileSync(join(record, file), 'utf8')).result)
    .flatMap(({ url }) => /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url)?.[1] ?? []);
  return [...new Set(names)].sort();
}

test('--version loads no library', async () => {
  expect(await librariesOf(['--version'])).toEqual([]);
});

test('a plain question loads no heavy library but the schemas', async () => {
  const { target } = await serve([], { fallback: 'Hello.' });
  const libraries = await librariesOf(['ask', 'Say hello.'], {
    TERNO_LLM_PROVIDER: 'openai-compatible',
    TERNO_LLM_BASE_URL: target.baseURL,
    TERNO_LLM_MODEL: target.model,
    TERNO_MEMORY_ENABLED: 'true',
  });
  const light = ['commander', 'eventsource-parser', 'fastest-levenshtein', 'get-east-asian-width', 'picocolors'];
  const queue = ['p-limit', 'yocto-queue'];
  // One file of rules, and the path of a program. `pnpm bench masking` measures them.
  const masking = ['@secretlint/secretlint-rule-preset-recommend', '@vscode/ripgrep'];
  expect(libraries.filter((name) => ![...light, ...queue, ...masking].includes(name))).toEqual(['zod']);
});
