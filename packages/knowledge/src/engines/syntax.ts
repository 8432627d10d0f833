import { TernoError } from '@terno/protocol';
import type { Syntax } from './dialect.js';
import { DUCKDB } from './duckdb/syntax.js';
import { MYSQL } from './mysql/syntax.js';
import { POSTGRESQL } from './postgres/syntax.js';
import { SQLITE } from './sqlite/syntax.js';
import type { SyntaxRules } from './syntax-rules.js';

const RULES: Record<Syntax, SyntaxRules> = { sqlite: SQLITE, postgresql: POSTGRESQL, mysql: MYSQL, duckdb: DUCKDB };

/** Throws for a dialect that names a syntax which has no rules, since no guard could be applied to it. */
export function rulesOf(syntax: Syntax): SyntaxRules {
  if (Object.hasOwn(RULES, syntax)) return RULES[syntax];
  throw new TernoError(
    'configuration',
    `The dialect's syntax is ${JSON.stringify(syntax)}. It must be one of ${Object.keys(RULES).join(', ')}.`,
  );
}
