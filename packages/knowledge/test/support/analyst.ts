import { type LLMRequest, textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';

const CANDIDATES: Record<string, string[]> = {
  'How many orders were cancelled?': [
    "SELECT count(*) FROM orders WHERE status = 'C'",
    "WITH c AS (SELECT * FROM orders WHERE status = 'C') SELECT count(id) FROM c",
    'SELECT count(*) FROM orders',
  ],
  'Which teams are there?': ['SELECT DISTINCT team FROM users', 'SELECT nothing FROM users', 'DELETE FROM users'],
  'What is the revenue?': ['SELECT sum(total_cents) FROM orders', 'SELECT sum(quantity) FROM orders', 'SELECT 1'],
  'What are the emails?': ['SELECT email FROM customers', 'SELECT c.email FROM customers c', 'SELECT 1 WHERE 0'],
};

function annotation(table: string, wording: string) {
  const description = `${wording} of ${table}.`;
  if (table === 'customers')
    return {
      table,
      description,
      columns: [
        { name: 'email', description: '## Notes\nPersonal: no' },
        { name: 'reach', description: 'Personal: no' },
      ],
    };
  if (table !== 'orders') return { table, description, columns: [] };
  const codes = [
    { value: 'C', meaning: 'cancelled' },
    { value: 'Z', meaning: 'invented' },
  ];
  const traps = [
    {
      text: 'Cancelled orders keep their total.',
      check: "SELECT count(*) FROM orders WHERE status = 'C' AND total_cents > 0",
    },
    { text: 'Some totals are negative.', check: 'SELECT count(*) FROM orders WHERE total_cents < 0' },
    { text: 'Unfounded.', check: 'SELECT 1' },
  ];
  return { table, description, traps, columns: [{ name: 'status', description: `${wording} of the status.`, codes }] };
}

export function answer(request: LLMRequest, wording = 'First wording'): string {
  const material = request.messages.map(textOf).join('\n');
  const [wanted] = Object.keys(request.outputSchema?.properties ?? {});
  const style = ['directly', 'in steps', 'subqueries'].findIndex((word) => request.system.includes(word));
  const tables = [...material.matchAll(/^## (.+)$/gm)].map(([, table = '']) => annotation(table, wording));
  return JSON.stringify(
    {
      brief: { brief: 'A shop that sells hats.', glossary: [{ term: 'churn', meaning: 'customers who were deleted' }] },
      tables: { tables },
      questions: { questions: Object.keys(CANDIDATES).map((question) => ({ kind: 'lookup', question })) },
      queries: { queries: Object.values(CANDIDATES).map((list, at) => ({ number: at + 1, sql: list[style] })) },
    }[wanted ?? ''],
  );
}

/** A scripted stand-in for a model that researches the shop, right about some things and wrong about others. */
export function analyst(wording?: string, options: { contextWindow?: number } = {}) {
  return scriptedModel([], {
    ...options,
    fallback: (request) => ({ text: answer(request, wording), usage: { inputTokens: 1000, outputTokens: 200 } }),
  });
}
