import type { JsonSchema, ToolSpec } from '@terno/protocol';
import { z } from 'zod';
import { CALL_OPEN, spacedJson } from './prompt.js';

/** llama.cpp unrolls repetitions, so larger bounds are left to validation. */
const MAX_BOUND = 500;
const MAX_DEPTH = 64;

const BASE_RULES = String.raw`
space ::= " "?
comma ::= "," space
character ::= [^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
string ::= "\"" character* "\""
natural ::= "0" | [1-9] [0-9]{0,14}
fraction ::= ("." [0-9]{1,16})? ([eE] [-+]? [0-9]{1,2})?
boolean ::= "true" | "false"
member ::= string ":" space value
value ::= string | "-"? natural fraction | boolean | "null" | "[" (value (comma value)*)? "]" | "{" (member (comma member)*)? "}"`;

const lenient = <Type extends z.ZodType>(type: Type): z.ZodCatch<z.ZodOptional<Type>> =>
  type.optional().catch(undefined);
const list = lenient(z.array(z.unknown()).min(1));
const bound = lenient(z.int().min(0).max(MAX_BOUND));
const nodeSchema = z
  .object({
    $ref: lenient(z.string()),
    const: z.unknown().optional(),
    enum: list,
    anyOf: list,
    oneOf: list,
    allOf: list,
    type: lenient(z.union([z.string(), z.array(z.string()).min(1)])),
    properties: lenient(z.record(z.string(), z.unknown())),
    required: lenient(z.array(z.string())),
    additionalProperties: z.unknown().optional(),
    items: z.unknown().optional(),
    prefixItems: list,
    minItems: bound,
    maxItems: bound,
    minLength: bound,
    maxLength: bound,
    minimum: lenient(z.number()),
    exclusiveMinimum: lenient(z.number()),
  })
  .catch({});
type SchemaNode = z.infer<typeof nodeSchema>;

/** A grammar for the JSON of one call to any of these tools. */
export function callGrammar(tools: readonly ToolSpec[]): string {
  const rules = new Rules();
  const calls = tools.map(({ name, inputSchema }) => {
    const input = rules.forSchema({ type: 'object', ...inputSchema }, inputSchema);
    return `${literal(`{"name": ${JSON.stringify(name)}, "arguments": `)} ${input} "}"`;
  });
  return rules.grammar(calls.join(' | '));
}

/** A grammar for an answer of this shape or, where there are tools, the opening of a call. */
export function answerGrammar(schema: JsonSchema, mayCall: boolean): string {
  const rules = new Rules();
  const answer = rules.forSchema(schema, schema);
  return rules.grammar(mayCall ? `${answer} | ${literal(CALL_OPEN)}` : answer);
}

/** Turns JSON Schema into GBNF. The runtime's own converter makes every property required, so a model has to invent values. */
class Rules {
  readonly #bodies: string[] = [];
  readonly #names = new Map<unknown, string>();
  #depth = 0;

  grammar(root: string): string {
    const rules = this.#bodies.map((body, index) => `r${index} ::= ${body}`);
    return `root ::= ${root}\n${rules.join('\n')}${BASE_RULES}\n`;
  }

  /** The name of the rule for `schema`, a part of `document`. */
  forSchema(schema: unknown, document: JsonSchema): string {
    const known = this.#names.get(schema);
    if (known) return known;
    if (this.#depth >= MAX_DEPTH) return 'value';
    const index = this.#bodies.push('') - 1;
    this.#names.set(schema, `r${index}`);
    this.#depth++;
    this.#bodies[index] = this.#body(nodeSchema.parse(schema), document);
    this.#depth--;
    return `r${index}`;
  }

  #body(node: SchemaNode, document: JsonSchema): string {
    if (node.$ref) return this.forSchema(resolvePointer(node.$ref, document), document);
    const values = node.const === undefined ? node.enum : [node.const];
    if (values) return values.map((value) => literal(spacedJson(value))).join(' | ');
    const choices = node.anyOf ?? node.oneOf ?? (node.allOf?.length === 1 ? node.allOf : undefined);
    if (choices && !node.properties) return choices.map((choice) => this.forSchema(choice, document)).join(' | ');
    const types = [node.type ?? (node.properties ? 'object' : 'any')].flat();
    return types.map((type) => this.#forType(type, node, document)).join(' | ');
  }

  #forType(type: string, node: SchemaNode, document: JsonSchema): string {
    const sign = (node.minimum ?? node.exclusiveMinimum ?? -1) >= 0 ? '' : '"-"? ';
    switch (type) {
      case 'object':
        return `"{" ${this.#members(node, document)} "}"`;
      case 'array':
        return `"[" ${this.#items(node, document)} "]"`;
      case 'string':
        return `"\\"" character{${node.minLength ?? 0},${node.maxLength ?? ''}} "\\""`;
      case 'integer':
        return `${sign}natural`;
      case 'number':
        return `${sign}natural fraction`;
      case 'boolean':
        return 'boolean';
      case 'null':
        return '"null"';
      default:
        return 'value';
    }
  }

  #items(node: SchemaNode, document: JsonSchema): string {
    if (node.prefixItems) return node.prefixItems.map((item) => this.forSchema(item, document)).join(' comma ');
    if (node.maxItems === 0) return '';
    const item = this.forSchema(node.items, document);
    const more = `{${Math.max(0, (node.minItems ?? 0) - 1)},${node.maxItems ? node.maxItems - 1 : ''}}`;
    return `(${item} (comma ${item})${more})${node.minItems ? '' : '?'}`;
  }

  /** Required properties come first, then any of the optional ones, in the schema's order. */
  #members(node: SchemaNode, document: JsonSchema): string {
    const properties = node.properties ?? {};
    const required = [...new Set(node.required)];
    const optional = Object.keys(properties).filter((name) => !required.includes(name));
    const pair = (name: string): string =>
      `${literal(`${JSON.stringify(name)}:`)} space ${this.forSchema(properties[name], document)}`;
    const maybe = (names: string[]): string => names.map((name) => `(comma ${pair(name)})?`).join(' ');
    if (required.length > 0) return `${required.map(pair).join(' comma ')} ${maybe(optional)}`;
    if (optional.length > 0) {
      return `(${optional.map((name, index) => `${pair(name)} ${maybe(optional.slice(index + 1))}`).join(' | ')})?`;
    }
    if (node.additionalProperties === false || (node.properties && node.additionalProperties === undefined)) return '';
    const member = `string ":" space ${this.forSchema(node.additionalProperties, document)}`;
    return `(${member} (comma ${member})*)?`;
  }
}

function resolvePointer(reference: string, document: JsonSchema): unknown {
  if (!reference.startsWith('#')) return undefined;
  let node: unknown = document;
  for (const key of reference.split('/').slice(1)) {
    node = (node as JsonSchema | undefined)?.[key.replaceAll('~1', '/').replaceAll('~0', '~')];
  }
  return node;
}

/** The text is JSON or a tag, so it has no control characters to escape. */
function literal(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
