import { deepResearch } from '@terno/knowledge';
import type { LLMRequest } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { expect, it } from 'vitest';
import { sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();

/** Each of three queries labels the same total in its own way. */
function research(labels: string[]) {
  const answers = {
    tables: () => ({ tables: [{ table: 'sales', description: 'One sale.' }] }),
    questions: () => ({ questions: [{ kind: 'time series', question: 'Sales by month?' }] }),
    queries: () => ({ queries: [{ number: 1, sql: `SELECT ${labels.pop()}, sum(amount) FROM sales` }] }),
  };
  const fallback = ({ outputSchema }: LLMRequest) =>
    JSON.stringify(answers[Object.keys(outputSchema?.properties ?? {})[0] as keyof typeof answers]());
  const project = sqliteProject(folder(), 'CREATE TABLE sales (amount INTEGER); INSERT INTO sales VALUES (70)');
  return deepResearch({ ...project, llm: scriptedModel([], { fallback }) });
}

it.each([
  ["'2024-03'", "'2024-03-01 00:00:00+00'", "'March 2024'"],
  ["'2024-03-01'", "'March    '", "'2023-04'"],
  ["'2024/03'", '2024, 3', '1'],
])('keeps an example whose queries spell a month as %s and %s', async (...labels) => {
  expect(await research(labels)).toMatchObject({ counts: { examples: 1 }, warnings: [] });
});

it('names an example that it drops because the months differ', async () => {
  expect(await research(["'2024-03'", "'2023-03-01'", "'April'"])).toMatchObject({
    counts: { examples: 0 },
    warnings: ['The example "Sales by month?" was not kept: its queries gave different results.'],
  });
});
