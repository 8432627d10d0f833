import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { isInside, realTarget } from '@terno/internal/files/real-path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { userFolder } from '@terno/internal/state/user-folder';
import { defineTool, type Hooks, type Tool, type ToolContext, type ToolReply } from '@terno/protocol';
import { z } from 'zod';
import { CHART_TYPES, type Chart } from '../export/chart.js';
import type { KnowledgeBase } from '../knowledge-base.js';
import { previewQuery, QueryInput } from './tool.js';

const fileName = (endings: readonly string[]) => {
  const advice = `A name with no folder, which ends in ${endings.join(' or ')}.`;
  const isPlain = (name: string): boolean => !/^\.|[/\\:\p{Cc}]/u.test(name) && endings.includes(parse(name).ext);
  return z.string().max(100).refine(isPlain, advice).describe(advice);
};

/** Files for the person, made from the real rows. The model is told only where they are. */
export function exportTools(kb: KnowledgeBase, folder: string): Tool[] {
  const save = async (
    { sql, params, file }: z.infer<typeof QueryInput> & { file: string },
    chart: Chart | undefined,
    { signal, user }: ToolContext,
  ): Promise<ToolReply> => {
    const own = userFolder(folder, user);
    for (const each of new Set([folder, own])) await createStateFolder(each);
    const { path, rowCount, masked } = await kb
      .forUser(user)
      .export(sql, freePath(own, file), { params, chart, signal });
    const secrets = masked.length > 0 ? ` Secrets are left out: ${masked.join(', ')}.` : '';
    const note = `${chart ? 'Drew' : 'Saved'} ${rowCount} ${rowCount === 1 ? 'row' : 'rows'} as ${path}${secrets && `.${secrets}`}`;
    return { content: note, display: { type: 'table', sql, ...(params && { params }), columns: [], rows: [], note } };
  };
  return [
    defineTool({
      name: 'export_result',
      description:
        "Saves all of a query's rows for the user, with real values, as CSV or Excel. You can't read the file.",
      input: QueryInput.extend({ file: fileName(['.csv', '.xlsx']) }),
      effect: 'internal',
      preview: (input) => previewQuery(input),
      fingerprints: ({ sql }, { signal }) => kb.fingerprints(sql, { signal }),
      execute: (input, context) => save(input, undefined, context),
    }),
    defineTool({
      name: 'draw_chart',
      description:
        "Draws a query's rows for the user, with real values, as SVG. Select the labels (or x) first, in the order wanted. Then select one column of numbers for each series, or else a series' name as text and its number.",
      input: QueryInput.extend({
        type: z.enum(CHART_TYPES),
        title: z.string().max(200).optional(),
        file: fileName(['.svg']),
      }),
      effect: 'internal',
      preview: (input) => previewQuery(input),
      fingerprints: ({ sql }, { signal }) => kb.fingerprints(sql, { signal }),
      execute: ({ type, title, ...input }, context) => save(input, { type, title }, context),
    }),
  ];
}

function freePath(folder: string, file: string): string {
  const { name, ext } = parse(file);
  let path = join(folder, file);
  for (let number = 2; existsSync(path); number++) path = join(folder, `${name}-${number}${ext}`);
  return path;
}

/** A model likes to check what it made, which would hand it the real values. This holds in every permission mode. */
export function guardExports(folder: string): Hooks {
  const { dir, base } = parse(folder);
  const mention = `${parse(dir).base}/${base}`;
  return {
    async preToolUse({ preview: { access = [] } }) {
      for (const each of access) {
        const reaches =
          each.type === 'command'
            ? each.command.includes(mention)
            : 'path' in each && isInside(await realTarget(folder), each.path);
        if (reaches) {
          const reason =
            'Exports hold real personal values, and are for the user alone. Tell the user the path; see the rows with run_sql.';
          return { decision: 'deny', reason };
        }
      }
      return undefined;
    },
  };
}
