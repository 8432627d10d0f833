import { indexCharacters, summariesOf } from '@terno/internal/catalog/listing';
import { CHARACTERS_PER_TOKEN } from '@terno/internal/model/tokens';
import type { ToolGroup, ToolSpec } from '@terno/protocol';

const DEFINITIONS_SHARE = 0.12;
const MAX_DEFINITION_CHARACTERS = 30_000;

/** A tool as the index and the search know it. */
export interface Listed {
  spec: ToolSpec;
  group?: ToolGroup;
}

/** What starts the name of every tool of a server, as in `mcp__github__`. Empty if the name has no such start. */
export function prefixOf({ spec, group }: Listed): string {
  return (group && /^[^_]+__.+?__(?=.)/.exec(spec.name)?.[0]) ?? '';
}

/** For the system prompt: what there is to search for. */
export function indexOf(tools: readonly Listed[], searchName: string, contextWindow: number): string {
  const groups = new Map<string, string[]>();
  for (const tool of tools) {
    const prefix = prefixOf(tool);
    const label = prefix ? `${prefix}*` : (tool.group?.name ?? 'general');
    const names = groups.get(label) ?? [];
    names.push(tool.spec.name.slice(prefix.length));
    groups.set(label, names);
  }
  const summaries = summariesOf([...groups.values()], indexCharacters(contextWindow));
  const lines = [...groups].map(([label, names], at) => `- ${label} (${names.length}): ${summaries[at]}`);
  const advice = `You have ${tools.length} more tools, whose definitions are not loaded. Load those that the task needs with ${searchName}. Search before you say that something can't be done.`;
  return `# More tools\n\n${advice}\n\n${lines.join('\n')}`;
}

/** As many of the first `specs` as suit the window, and at least one. */
export function fitting(specs: readonly ToolSpec[], contextWindow: number): ToolSpec[] {
  let left = Math.min(MAX_DEFINITION_CHARACTERS, contextWindow * DEFINITIONS_SHARE * CHARACTERS_PER_TOKEN);
  return specs.filter((spec, at) => {
    left -= JSON.stringify(spec).length;
    return at === 0 || left >= 0;
  });
}

export function definitionsOf(specs: readonly ToolSpec[], callName: string): string {
  return [
    `Call these through ${callName}, with "input" fitting inputSchema:`,
    ...specs.map((spec) => JSON.stringify(spec)),
  ].join('\n');
}
