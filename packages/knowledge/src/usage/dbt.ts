import { z } from 'zod';
import type { LogEntry } from './learner.js';

const text = z.string().nullish().catch(undefined);
const Node = z.object({
  resource_type: text,
  name: text,
  alias: text,
  schema: text,
  source_name: text,
  identifier: text,
  language: text,
  compiled_code: text,
  compiled_sql: text,
  raw_code: text,
  raw_sql: text,
  column_name: text,
  attached_node: text,
  test_metadata: z
    .object({ name: text, kwargs: z.object({ to: text, field: text, column_name: text, model: text }) })
    .nullish()
    .catch(undefined),
});
export const Manifest = z.object({ nodes: z.record(z.string(), Node), sources: z.record(z.string(), Node).catch({}) });

/** The SQL of a dbt project's models and analyses, compiled or not, and a join for each `relationships` test. */
export function dbtEntries({ nodes, sources }: z.infer<typeof Manifest>): LogEntry[] {
  const modelNames = new Map<string, string>();
  for (const { resource_type, source_name, name, schema, identifier, alias } of Object.values({
    ...nodes,
    ...sources,
  })) {
    if (resource_type === 'test') continue;
    modelNames.set(
      [source_name, name].filter(Boolean).join('.'),
      [schema, identifier ?? alias ?? name].filter(Boolean).join('.'),
    );
  }
  return Object.values(nodes).flatMap((node): LogEntry[] => {
    const { test_metadata: test, resource_type: type } = node;
    if (test?.name === 'relationships') {
      const { to, field, column_name: column = node.column_name, model } = test.kwargs;
      const attached = nodes[node.attached_node ?? '']?.name;
      const child = /(ref|source)\([^)]*\)/.exec(model ?? '')?.[0] ?? (attached && `ref('${attached}')`);
      const sql = `SELECT 1 FROM {{ ${child} }} c JOIN {{ ${to?.replace(/[{}]/g, '').trim()} }} p ON c.${column} = p.${field}`;
      return child ? [{ sql, isExample: false, modelNames }] : [];
    }
    const sql = node.compiled_code || node.compiled_sql || node.raw_code || node.raw_sql;
    const isQuery = ['model', 'analysis', 'snapshot'].includes(type ?? '') && node.language !== 'python';
    return sql && isQuery ? [{ sql, title: `The dbt ${type} ${node.name}`, modelNames }] : [];
  });
}
