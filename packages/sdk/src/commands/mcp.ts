import { abortable } from '@terno/internal/abort';
import { counted } from '@terno/internal/messages/wording';
import { headOf } from '@terno/internal/text';
import type { McpPrompt, McpServerStatus } from '@terno/mcp';
import { TernoError } from '@terno/protocol';
import type { Command, Shown } from '../session/command.js';
import type { Session } from '../session/session.js';

const SUMMARY_LENGTH = 80;

export const MCP_COMMAND: Command = {
  name: 'mcp',
  description: "show the MCP servers' tools and prompts",
  async run({ session, signal }) {
    const { mcp } = session.agent.features;
    if (!mcp) return 'No MCP servers are in use. List them in .mcp.json or .terno/mcp.json.';
    const prompts = await promptCommands(session, signal);
    const rows = prompts.map(({ name, argumentHint, description }) => [
      '',
      `/${name} ${argumentHint}`,
      summaryOf(description),
    ]);
    const listed: Shown[] = rows.length > 0 ? ['', 'Prompts', { type: 'rows', rows }] : [];
    return { show: [...describeServers(mcp.status()), ...listed] };
  },
};

/** Each server with its state, its problem and a line for each tool. */
export function describeServers(servers: readonly McpServerStatus[]): Shown[] {
  return servers.flatMap(({ name, state, tools, problem }, at): Shown[] => [
    ...(at > 0 ? [''] : []),
    `${name}  ${state.replace('_', ' ')}${tools.length > 0 ? `, ${counted(tools.length, 'tool')}` : ''}`,
    ...(problem ? [`  ${problem}`] : []),
    { type: 'rows', rows: tools.map((tool) => ['', tool.name, summaryOf(tool.description)]) },
  ]);
}

function summaryOf(description: string): string {
  const [sentence = ''] = description.split(/\n|(?<=\.)\s/);
  return sentence.length > SUMMARY_LENGTH ? `${headOf(sentence, SUMMARY_LENGTH - 1)}…` : sentence;
}

/** Each prompt sends what its server writes as the next message. Starts the servers, if no turn has yet. */
export async function promptCommands({ agent }: Session, signal: AbortSignal): Promise<Command[]> {
  if (!agent.features.mcp) return [];
  await abortable(agent.executor(), signal);
  return (await abortable(agent.features.mcp.prompts(), signal)).map((prompt) => ({
    name: prompt.name,
    argumentHint: hintOf(prompt),
    description: prompt.description,
    run: async ({ args, signal }) => ({ send: await prompt.get(valuesIn(args, prompt), { signal }) }),
  }));
}

function hintOf(prompt: McpPrompt): string {
  return prompt.arguments.map(({ name, required }) => (required ? name : `[${name}]`)).join(' ');
}

/** `name=value` sets an argument. Other words fill the rest in order, and the last takes all that is left. */
function valuesIn(typed: string, prompt: McpPrompt): Record<string, string> {
  const names = prompt.arguments.map(({ name }) => name);
  const values = new Map<string, string>();
  const words: string[] = [];
  const unquoted = (word: string): string => word.replace(/^(["'])(.*)\1$/s, '$2');
  for (const [word, name = '', value = ''] of typed.matchAll(
    /(?:([^\s="']+)=)?("[^"]*"(?!\S)|'[^']*'(?!\S)|\S+)\s*/g,
  )) {
    if (names.includes(name)) values.set(name, unquoted(value));
    else words.push(word);
  }
  const open = names.filter((name) => !values.has(name));
  if (open.length === 0 && words.length > 0)
    throw new TernoError(
      'invalid_input',
      `That is more than it takes. Use: /${prompt.name} ${hintOf(prompt)}`.trimEnd(),
    );
  for (const [at, name] of open.slice(0, words.length).entries()) {
    const taken = words.slice(at, at === open.length - 1 ? undefined : at + 1);
    const text = taken.join('').trim();
    values.set(name, taken.length === 1 ? unquoted(text) : text);
  }
  return Object.fromEntries(values);
}
