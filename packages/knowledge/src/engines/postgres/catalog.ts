import { assembleTables, type Reader } from '../catalog-rows.js';
import type { Catalog, Value } from '../dialect.js';

const RELATIONS = 'pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace';
const USERS = `c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'`;
/** Lower ids are those of the engine's own types. */
const FIRST_USER_OID = 16_384;
/** A partition stands for its topmost parent. */
const rootOf = (table: string): string => `coalesce(pg_partition_root(${table})::oid, ${table})`;

/** Volatile, yet harmless. */
const HARMLESS = `^(random(_normal)?|array_(sample|shuffle)|clock_timestamp|timeofday|gen_random_uuid|uuidv[47]|system|bernoulli|pg_\\w+_size|pg_partition_\\w+)$`;

/**
 * Volatile functions, and those that are not the engine's own (nor an extension's) and whose body could run a query.
 * A user's function that shares a built-in's name makes both unsafe.
 */
const UNSAFE_FUNCTIONS = `WITH own AS (
    SELECT p.oid, p.proname, p.provolatile, pg_get_functiondef(p.oid) AS body
    FROM pg_proc p JOIN pg_language l ON l.oid = p.prolang JOIN pg_namespace n ON n.oid = p.pronamespace
    WHERE p.prokind = 'f' AND l.lanname NOT IN ('c', 'internal') AND n.nspname NOT IN ('pg_catalog', 'information_schema')
      AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_proc'::regclass AND d.objid = p.oid AND d.deptype = 'e'))
  SELECT proname::text, provolatile = 'v', body FROM own
  UNION ALL SELECT DISTINCT proname::text, true, NULL FROM pg_proc
  WHERE provolatile = 'v' AND proname !~ '${HARMLESS}' AND prorettype <> 'trigger'::regtype ORDER BY 1, 3`;

export async function readPostgresCatalog(read: Reader): Promise<Catalog> {
  const tables = assembleTables({
    tables: await read(`SELECT n.nspname, c.relname,
        CASE c.relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'table' END, obj_description(c.oid, 'pg_class'),
        CASE WHEN c.relkind = 'p' THEN (SELECT sum(greatest(l.reltuples, 0)) FROM pg_partition_tree(c.oid) t
          JOIN pg_class l ON l.oid = t.relid WHERE t.isleaf) ELSE c.reltuples END,
        CASE WHEN c.relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid) END
      FROM ${RELATIONS} WHERE ${USERS} AND NOT c.relispartition ORDER BY 1, 2`),
    columns: await read(`SELECT n.nspname, c.relname, a.attname,
        format_type(coalesce(nullif(t.typbasetype, 0), t.oid), a.atttypmod), NOT a.attnotnull, col_description(c.oid, a.attnum)
      FROM ${RELATIONS} JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_type t ON t.oid = a.atttypid
      WHERE ${USERS} AND NOT c.relispartition AND a.attnum > 0 AND NOT a.attisdropped ORDER BY 1, 2, a.attnum`),
    indexes: await read(`SELECT n.nspname, c.relname, i.indexrelid::regclass::text, a.attname,
        i.indisunique AND i.indpred IS NULL, i.indisprimary
      FROM ${RELATIONS} JOIN pg_index i ON i.indrelid = c.oid CROSS JOIN unnest(i.indkey) WITH ORDINALITY k(attnum, at)
      LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.attnum
      WHERE ${USERS} AND NOT c.relispartition AND k.at <= i.indnkeyatts ORDER BY 1, 2, 3, k.at`),
    // A key declared on each partition counts once, for the parent.
    foreignKeys: await read(`SELECT DISTINCT n.nspname, c.relname, format('%s %s', r.oid, ARRAY(
          SELECT attname FROM pg_attribute WHERE attrelid = f.conrelid AND attnum = ANY (f.conkey) ORDER BY 1)),
        a.attname, rn.nspname, r.relname, ra.attname, k.at
      FROM pg_constraint f JOIN (${RELATIONS}) ON c.oid = ${rootOf('f.conrelid')}
      JOIN pg_class r ON r.oid = ${rootOf('f.confrelid')} JOIN pg_namespace rn ON rn.oid = r.relnamespace
      CROSS JOIN unnest(f.conkey, f.confkey) WITH ORDINALITY k(own, other, at)
      JOIN pg_attribute a ON a.attrelid = f.conrelid AND a.attnum = k.own
      JOIN pg_attribute ra ON ra.attrelid = f.confrelid AND ra.attnum = k.other
      WHERE f.contype = 'f' AND ${USERS} ORDER BY 1, 2, 3, k.at`),
  });

  const byName = new Map(tables.map((table) => [`${table.schema}\0${table.name}`, table]));
  const partitions = await read(`SELECT n.nspname, c.relname, pn.nspname, p.relname
    FROM pg_class p JOIN pg_namespace pn ON pn.oid = p.relnamespace JOIN (${RELATIONS}) ON c.oid = pg_partition_root(p.oid)
    WHERE p.relispartition AND ${USERS} ORDER BY 3, 4`);
  for (const [parentSchema, parentName, schema, name] of partitions) {
    const parent = byName.get(`${parentSchema}\0${parentName}`);
    if (!parent) continue;
    parent.partitions ??= [];
    parent.partitions.push({ schema: String(schema), name: String(name) });
  }

  // Of a domain or an array, those of the type behind it.
  const labels = await read(`SELECT n.nspname, c.relname, a.attname, json_agg(e.enumlabel ORDER BY e.enumsortorder)
    FROM ${RELATIONS} JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_type t ON t.oid = a.atttypid
    JOIN pg_enum e ON e.enumtypid = coalesce(nullif(t.typbasetype, 0), nullif(t.typelem, 0), t.oid)
    WHERE ${USERS} AND NOT c.relispartition GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`);
  const fields = await read(`WITH RECURSIVE inside (relation, column_name, type, field) AS (
      SELECT c.oid, a.attname, a.atttypid, NULL::name FROM ${RELATIONS} JOIN pg_attribute a ON a.attrelid = c.oid
      WHERE ${USERS} AND NOT c.relispartition AND a.atttypid >= ${FIRST_USER_OID}
    UNION SELECT relation, column_name, coalesce(f.atttypid, nullif(t.typbasetype, 0), t.typelem), f.attname
      FROM inside JOIN pg_type t ON t.oid = inside.type
      LEFT JOIN pg_attribute f ON f.attrelid = t.typrelid AND f.attnum > 0 AND NOT f.attisdropped)
    SELECT n.nspname, c.relname, column_name, json_agg(DISTINCT field) FROM ${RELATIONS} JOIN inside ON relation = c.oid
    WHERE field IS NOT NULL GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`);
  for (const [property, rows] of [['labels', labels] as const, ['fields', fields] as const]) {
    for (const [schema, table, name, list] of rows) {
      const column = byName.get(`${schema}\0${table}`)?.columns.find((each) => each.name === name);
      if (column) column[property] = JSON.parse(String(list));
    }
  }

  const [[defaultSchema] = []] = await read(`SELECT coalesce(current_schema(), 'public')`);
  const rows = await read(UNSAFE_FUNCTIONS);
  // A dollar quote would run into the word beside it.
  const functions = rows.flatMap(([name, , body]) =>
    body ? { name: String(name), body: String(body).replace(/\$\w*\$/g, ' ') } : [],
  );
  return { defaultSchema: String(defaultSchema), tables, unsafeFunctions: unsafeFunctions(rows), functions };
}

function unsafeFunctions(rows: readonly Value[][]): string[] {
  const functions = rows.map(([name, volatile, body]) => ({
    name: String(name),
    volatile,
    words: wordsIn(String(body ?? '')),
  }));
  const marks = new Set(['from', 'execute', 'table']);
  const unsafe = new Set<string>();
  // One that calls an unsafe function is unsafe too.
  for (let before = -1; before !== unsafe.size; ) {
    before = unsafe.size;
    for (const { name, volatile, words } of functions) {
      if (!volatile && !words.some((word) => marks.has(word) || word.includes('_to_xml'))) continue;
      unsafe.add(name);
      marks.add(name.toLowerCase());
    }
  }
  return [...unsafe];
}

/** A body's words, less each `FROM` that belongs to an expression, as in `extract(year FROM day)`. */
function wordsIn(body: string): string[] {
  const words = new Set<string>();
  const parts = body.toLowerCase().match(/[\p{L}\p{N}_]+|[()]/gu) ?? [];
  const takesFrom: boolean[] = [];
  for (const [at, part] of parts.entries()) {
    const isDistinctFrom = /^(is|not) distinct$/.test(`${parts[at - 2]} ${parts[at - 1]}`);
    if (part === '(') takesFrom.push(/^(extract|substring|trim|overlay)$/.test(parts[at - 1] ?? ''));
    else if (part === ')') takesFrom.pop();
    else if (part === 'select') takesFrom.splice(-1, 1, false);
    else if (part !== 'from' || !(takesFrom.at(-1) || isDistinctFrom)) words.add(part);
  }
  return [...words];
}
