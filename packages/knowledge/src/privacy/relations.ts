import { TernoError } from '@terno/protocol';
import { kindOfType } from '../engines/column-kind.js';
import type { Catalog, Syntax, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { rulesOf } from '../engines/syntax.js';
import type { SyntaxRules } from '../engines/syntax-rules.js';
import { didYouMean } from '../names.js';
import { CalledCode, namesInText } from '../sql/called-code.js';
import { startsQuery } from '../sql/read-only.js';
import { refusal, type Token, type Tokenize } from '../sql/tokens.js';
import { buildTree, fold, isName, keyword, type Node, tokensOf } from '../sql/tree.js';
import { eitherShape, type Shape, type TracedColumn, taintsOf, unknownColumns } from './shape.js';
import { CLEAN, kindsOf, PERSONAL, type Taint, taintOfKind, worstOf } from './taint.js';
import type { TraceOptions } from './trace-expression.js';
import { type Tracer, traceQuery } from './trace-query.js';
import { outsideTable, taintOfCode } from './unparsed.js';

/** True or false where a person decided, else the kind that was detected, if any. */
export type Verdict = (table: TableSchema, column: string) => boolean | string | undefined;

const MAX_STEPS = 20_000;
const SYSTEM_TABLE =
  /^(information_schema\.\w+|(pg_catalog\.)?pg_\w+|(main\.)?(sqlite_(master|schema)|pragma_table_list)|dual)$/;
/** System tables that quote rows, statements or passwords. */
const REVEALING =
  /\b(pg_(stats\w*|statistic\w*|authid|shadow|user_mappings?|largeobject|stat_(activity|statements)|subscription|hba\w+|file_settings)|\w*processlist|column_statistics|user_mapping_options|innodb_\w+|optimizer_trace)$/;
const ROW_IDS = ['rowid', 'oid', '_rowid_', '_rowid'];

/** Finds the catalog's tables by the names in a statement, and says which of their columns are personal. */
export class Relations {
  readonly #byName = new Map<string, { table: TableSchema; schema: string; isPartition: boolean; name: string }[]>();
  /** Tables of which `*` leaves columns out, such as MySQL's invisible ones, so that positions say nothing. */
  readonly partlyHidden = new Set<TableSchema>();
  readonly syntax: SyntaxRules;
  readonly #definitions = new Map<TableSchema, Token[]>();
  readonly #reaches = new Map<TableSchema, Token[]>();
  readonly #code: CalledCode;
  readonly #estimated = new Set<TableSchema>();

  constructor(
    readonly catalog: Catalog,
    syntax: Syntax,
    readonly tokenize: Tokenize,
  ) {
    this.syntax = rulesOf(syntax);
    this.#code = new CalledCode(catalog, this.syntax);
    for (const table of catalog.tables) {
      for (const entry of [table, ...(table.partitions ?? [])]) {
        const { schema, name } = entry;
        this.#byName.set(fold(name), [
          ...(this.#byName.get(fold(name)) ?? []),
          { table, schema, name, isPartition: entry !== table },
        ]);
      }
    }
  }

  /** Every table that the tokens may name, and those behind its views. */
  mentionedIn(tokens: readonly Token[], found = new Set<TableSchema>()): Set<TableSchema> {
    for (const token of tokens) {
      for (const { table } of isName(token) ? (this.#byName.get(fold(token.text)) ?? []) : []) {
        if (!found.has(table)) this.mentionedIn(this.#reachOf(table), found.add(table));
      }
    }
    return found;
  }

  sourcesOf(view: TableSchema): TableSchema[] {
    return [...this.mentionedIn(this.#reachOf(view))].filter((table) => table !== view);
  }

  /** Why a view must not be run, if it or one behind it has an effect that the read-only connection would let pass. */
  effectOf(view: TableSchema, seen = new Set<TableSchema>()): string | undefined {
    if (view.kind !== 'view' || !view.definition || seen.has(view)) return undefined;
    seen.add(view);
    const tokens = this.#definitionOf(view);
    const calls = this.#code.callsIn(tokens).map(({ text }) => `${text}(`);
    const [effect] = this.syntax.lastingEffects?.exec(`${calls.join(' ')} ${this.#code.behind(tokens)}`) ?? [];
    if (effect)
      return `the view ${view.name} runs ${effect.replace(/\W*\(.*/s, '()')}, which has effects or reads files`;
    for (const { text } of this.#reachOf(view).filter(isName)) {
      for (const { table } of this.#byName.get(fold(text)) ?? []) {
        const found = this.effectOf(table, seen);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** Whether all that a view shows can be traced to the catalog's tables. */
  isTraced(view: TableSchema): boolean {
    this.#shapeOf(view, () => undefined, new Map());
    return view.definition !== undefined && !this.#estimated.has(view);
  }

  trace(query: readonly Node[], verdict: Verdict, options: TraceOptions): Shape {
    return traceQuery(query, { ...this.#tracer(verdict, new Map()), options });
  }

  /** The names of a table's personal columns. A view's are also those that come from a personal column. */
  personalColumns(table: TableSchema, verdict: Verdict): string[] {
    return this.taintedColumns(table, verdict).map(({ name }) => name);
  }

  taintedColumns(table: TableSchema, verdict: Verdict): { name: string; taint: Taint }[] {
    const { columns } = this.#shapeOf(table, verdict, new Map());
    return table.columns
      .map(({ name }, at) => ({ name, taint: columns[at]?.taint ?? CLEAN }))
      .filter(({ taint }) => taint !== CLEAN);
  }

  #tracer(verdict: Verdict, shapes: Map<TableSchema, Shape>): Tracer {
    return {
      syntax: this.syntax,
      options: { parameters: [] },
      steps: MAX_STEPS,
      lookUp: (parts) => {
        const [name, schema] = [parts.at(-1), parts.at(-2)];
        const named = this.#byName.get(fold(name?.text ?? '')) ?? [];
        const dotted = parts.map(({ text }) => fold(text)).join('.');
        if (this.#reveals(parts)) throw refusal(`${dotted} can show personal data or secrets. Use describe_table.`);
        // A bare name is the default schema's table only if it is spelt just so; else it may be any on the search path.
        const spelt = this.syntax.lowersBareNames && name?.raw === name?.text ? name?.text.toLowerCase() : name?.text;
        const exact = named.filter((entry) => entry.schema === this.catalog.defaultSchema && entry.name === spelt);
        const inSchema = named.filter((entry) => fold(entry.schema) === fold(schema?.text ?? ''));
        const matches = schema ? inSchema : exact.length > 0 ? exact : named;
        if (matches.length === 0) return SYSTEM_TABLE.test(dotted) ? unknownColumns(CLEAN) : undefined;
        return eitherShape(
          matches.map(({ table, isPartition }) => ({
            ...this.#shapeOf(table, verdict, shapes),
            ordered: !isPartition && table.columns.length > 0 && !this.partlyHidden.has(table),
          })),
        );
      },
      missing: (parts) => {
        const name = parts.map(({ text }) => text).join('.');
        const known = this.catalog.tables.map((table) => tableId(table, this.catalog.defaultSchema));
        return new TernoError('unknown_table', `There is no such table: ${name}.${didYouMean(name, known)}`);
      },
    };
  }

  #shapeOf(table: TableSchema, verdict: Verdict, shapes: Map<TableSchema, Shape>): Shape {
    const known = shapes.get(table);
    if (known) return known;
    // Stands in while a view that refers to itself is traced.
    shapes.set(table, unknownColumns(CLEAN));
    const inherited = table.definition ? this.#throughView(table, verdict, shapes) : [];
    const referred = (column: string): Taint =>
      worstOf(
        table.foreignKeys.map(({ columns: own, schema, table: name, references }) => {
          const parent = this.#byName.get(fold(name))?.find((entry) => entry.schema === schema)?.table;
          const key = (references.length > 0 ? references : parent?.primaryKey)?.[own.indexOf(column)];
          return { taint: taintOfKind(parent && key && verdict(parent, key)) };
        }),
      );
    const columns = table.columns.map(({ name }, at) => {
      const own = verdict(table, name);
      return {
        name,
        taint: own === false ? CLEAN : taintOfKind(own) | kindsOf(inherited[at] ?? CLEAN) | referred(name),
      };
    });
    const taint = worstOf(columns.filter(({ name }) => table.primaryKey.includes(name)));
    const hidden = ROW_IDS.map((name) => ({ name, taint }));
    if (this.syntax.wholeRowColumn && !columns.some(({ name }) => fold(name) === fold(table.name)))
      hidden.push({ name: table.name, taint: worstOf(columns) });
    const shape = { columns, ordered: true, stored: true, hidden };
    shapes.set(table, shape);
    return shape;
  }

  /** What can't be traced is estimated. An estimate counts against no column of numbers or truth values. */
  #throughView(view: TableSchema, verdict: Verdict, shapes: Map<TableSchema, Shape>): Taint[] {
    const tokens = this.#definitionOf(view);
    const names = view.columns.map(({ name }) => name);
    const columnsIn = (some: readonly Token[]): TracedColumn[] =>
      [...this.mentionedIn(some)].flatMap((table) => this.#shapeOf(table, verdict, shapes).columns);
    const behind = (some: readonly Token[]): Taint => {
      const code = this.#code.behind(some);
      return taintOfCode(code, columnsIn(namesInText(code)), (table) => this.#byName.has(fold(table)));
    };
    const tracer = this.#tracer(verdict, shapes);
    const lookUp: Tracer['lookUp'] = (parts) => {
      const known = tracer.lookUp(parts);
      if (known || parts.length === 1) return known;
      this.#estimated.add(view);
      return outsideTable(parts.at(-1)?.text ?? '', tokens);
    };
    const trace = (otherwise: () => Taint, called?: TraceOptions['called']): Taint[] => {
      try {
        const nodes = buildTree(tokens);
        const query = startsQuery(nodes) ? nodes : nodes.slice(nodes.findIndex((node) => keyword(node) === 'as') + 1);
        const shape = traceQuery(query, { ...tracer, lookUp, options: { parameters: [], called } });
        return taintsOf(shape, names, worstOf(shape.columns));
      } catch {
        return Array(names.length).fill(otherwise());
      }
    };

    const traced = trace(() => worstOf(columnsIn(tokens)));
    const reveals = tokens.some((token) => isName(token) && this.#reveals([token]));
    if (!reveals && this.#code.callsIn(tokens).length === 0) return traced;
    this.#estimated.add(view);
    const estimates = trace(
      () => (reveals ? PERSONAL : behind(tokens)),
      (name, group) => (this.#code.isOpaque(name) ? behind([name, ...tokensOf([group])]) : CLEAN),
    );
    return view.columns.map(({ type }, at) => {
      const mayHoldText = !['integer', 'number', 'boolean'].includes(kindOfType(type));
      return (traced[at] ?? CLEAN) | (mayHoldText ? (estimates[at] ?? CLEAN) : CLEAN);
    });
  }

  #reveals(parts: readonly Token[]): boolean {
    const dotted = parts.map(({ text }) => fold(text)).join('.');
    return REVEALING.test(dotted) && (!this.#byName.has(fold(parts.at(-1)?.text ?? '')) || SYSTEM_TABLE.test(dotted));
  }

  /** A view's query, and the names in the code that it calls. */
  #reachOf(table: TableSchema): Token[] {
    const tokens = this.#definitionOf(table);
    const reach = this.#reaches.get(table) ?? [...tokens, ...namesInText(this.#code.behind(tokens))];
    this.#reaches.set(table, reach);
    return reach;
  }

  #definitionOf(table: TableSchema): Token[] {
    let tokens = this.#definitions.get(table);
    if (tokens) return tokens;
    const definition = table.definition ?? '';
    try {
      // The engine wrote it, so a word after AS may begin the query.
      tokens = this.tokenize(
        definition
          .replace(/;\s*$/, '')
          .replace(/^(create\b.*?\bas)\s+(select\b.*|with\b.*|values\b.*|from\b.*)$/is, '$1 ($2\n)'),
      );
    } catch {
      tokens = namesInText(definition);
    }
    this.#definitions.set(table, tokens);
    return tokens;
  }
}
