import { isObject } from '@terno/internal/is-object';
import { defineTool, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { toolNameOf } from './names.js';
import { replyOf } from './result.js';
import type { ToolSource } from './server-tools.js';

/** `list_resources` and `read_resource`, under the server's own prefix so that its permission rules cover them. */
export function resourceTools(source: ToolSource, taken: readonly Tool[]): Tool[] {
  const nameOf = (wanted: string): string => {
    const name = toolNameOf(source.prefix, wanted);
    return taken.some((tool) => tool.name === name) ? toolNameOf(source.prefix, `mcp.${wanted}`) : name;
  };
  const shared = { concurrent: true, idempotent: true, preview: () => ({ note: `Reads from ${source.label}.` }) };

  const list = defineTool({
    ...shared,
    name: nameOf('list_resources'),
    description: `Lists the resources (documents and data) of ${source.label}, and templates for their URIs.`,
    input: z.object({ cursor: z.string().optional().describe('From the last page, to get the next') }),
    async execute(input, { signal }) {
      const cursor = input.cursor || undefined;
      // A server need not have both lists.
      const answers = await Promise.allSettled([
        source.request('resources/list', { cursor }, { signal }),
        ...(cursor ? [] : [source.request('resources/templates/list', {}, { signal })]),
      ]);
      const [page, templates] = answers.map((answer) => (answer.status === 'fulfilled' ? answer.value : undefined));
      if (answers[0]?.status === 'rejected' && !templates) throw answers[0].reason;
      const lines = [page?.resources, templates?.resourceTemplates].flat().filter(isObject).map(lineOf);
      if (page?.nextCursor && page.nextCursor !== cursor) lines.push(`More with cursor: ${page.nextCursor}`);
      const text = lines.join('\n') || 'It lists no resources.';
      return replyOf({ content: [{ type: 'text', text }] }, source.maxResultCharacters);
    },
  });
  const read = defineTool({
    ...shared,
    name: nameOf('read_resource'),
    description: `Reads one resource of ${source.label}.`,
    input: z.object({ uri: z.string().describe('From its list, a filled-in template, or a link in a result') }),
    async execute({ uri }, context) {
      const options = { signal: context.signal, asker: source.asker(context) };
      const { contents } = await source.request('resources/read', { uri }, options);
      const content = [contents ?? []].flat().map((resource) => ({ type: 'resource', resource }));
      return replyOf({ content }, source.maxResultCharacters);
    },
  });
  return [...(source.offers('list_resources') ? [list] : []), ...(source.offers('read_resource') ? [read] : [])];
}

function lineOf({ uri, uriTemplate, name, mimeType, description }: Record<string, unknown>): string {
  return [uri ?? uriTemplate, name, mimeType, description].filter((field) => typeof field === 'string').join(' | ');
}
