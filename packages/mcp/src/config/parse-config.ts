import { isObject } from '@terno/internal/is-object';
import { TernoError } from '@terno/protocol';
import { getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { McpServerConfig } from './server-config.js';

const MAX_CHARACTERS = 5_000_000;
const MAX_DEPTH = 64;
const SYNTAX = { allowTrailingComma: true, allowEmptyContent: true };

/**
 * Reads the text of an `mcp.json`, and runs nothing. `source` names the file in messages.
 * It throws only for a fault of the whole file. Entries come back as written: each is checked when it is used,
 * so that a bad one doesn't cost the others.
 */
export function parseMcpConfig(text: string, source = 'mcp.json'): Record<string, McpServerConfig> {
  const refuse = (problem: string): never => {
    throw new TernoError('configuration', `${source}${problem}`);
  };
  if (text.length > MAX_CHARACTERS) refuse(' is over 5 MB, which no list of MCP servers needs. Check the path.');
  if (text.includes('\0')) refuse(' is not UTF-8 text. Save it again as UTF-8.');
  const json = text.replace(/^\uFEFF/, '');
  checkSyntax(json, refuse);

  const tree = parseTree(json, [], SYNTAX);
  const root: unknown = tree ? getNodeValue(tree) : {};
  const servers = isObject(root) ? serversIn(root) : undefined;
  if (!isObject(servers)) return refuse(' should look like { "mcpServers": { "NAME": { "command": "..." } } }.');
  return { ...servers } as Record<string, McpServerConfig>;
}

/** Claude and Cursor say `mcpServers`, VS Code says `servers`, and some files hold the entries bare. */
function serversIn(root: Record<string, unknown>): unknown {
  const { $schema: _schema, ...rest } = root;
  if (isObject(rest.mcpServers) && isObject(rest.servers)) return { ...rest.servers, ...rest.mcpServers };
  if ('mcpServers' in rest) return rest.mcpServers ?? {};
  if ('servers' in rest) return rest.servers ?? {};
  const isEntry = (value: unknown): boolean =>
    isObject(value) && ['command', 'url', 'runner'].some((key) => key in value);
  const values = Object.values(rest);
  return values.length === 0 || values.some(isEntry) ? rest : undefined;
}

function checkSyntax(json: string, refuse: (problem: string) => never): void {
  const open: Set<string>[] = [];
  const enter = (): void => {
    if (open.push(new Set()) > MAX_DEPTH) refuse(` is nested more than ${MAX_DEPTH} deep. Check the path.`);
  };
  const leave = (): void => void open.pop();
  visit(
    json,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        // A second paste of the same name would silently replace the first. "//" is a way to write comments.
        if (open.at(-1)?.has(key) && key !== '//') {
          refuse(`, line ${line + 1}: ${JSON.stringify(key)} appears twice. Merge the two, or rename one.`);
        }
        open.at(-1)?.add(key);
      },
      onError(code, offset, _length, line, column) {
        const name = printParseErrorCode(code);
        const advice = adviceFor(name, json.charAt(offset));
        const words = name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
        refuse(`, line ${line + 1}, column ${column + 1}: ${words}. ${advice}`);
      },
    },
    SYNTAX,
  );
}

/** It never quotes the text, which may be a secret. */
function adviceFor(error: string, character: string): string {
  if (error === 'InvalidEscapeCharacter' || error === 'InvalidUnicode') return 'Write each \\ in a path as \\\\ or /.';
  if (error !== 'InvalidSymbol') return 'Mend the JSON there.';
  if (character === '`') return 'Remove the Markdown fence around the JSON.';
  if (/\s/.test(character)) return 'That is a special space, as web pages have. Replace each with a plain one.';
  return 'Only numbers, true, false and null stand without plain "double quotes".';
}
