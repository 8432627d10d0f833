import { headOf, messageOf } from '@terno/internal/text';
import { defineTool, type JsonObject, type Tool } from '@terno/protocol';
import { z } from 'zod';
import type { RequestOptions } from '../connection/pending-request.js';
import type { Result } from '../connection/session.js';
import type { Asker, Caller } from '../elicitation/asker.js';
import { callTool } from './call.js';
import { adaptInput } from './input-schema.js';
import { toolNameOf } from './names.js';
import { replyOf } from './result.js';

const MAX_DESCRIPTION = 4000;

export type CallOptions = Omit<RequestOptions, 'timeoutMs'>;

/** What the tools and prompts of one server need of it. */
export interface ToolSource {
  label: string;
  prefix: string;
  maxResultCharacters: number;
  /** Whether the entry lets this tool through. */
  offers(tool: string): boolean;
  request(method: string, params: JsonObject, options: CallOptions): Promise<Result>;
  /** Undefined when there is nobody to ask. */
  asker(caller: Caller): Asker | undefined;
  /** The error as it may be shown, with the server's name. What `request` throws is so already. */
  failure(error: unknown): Error;
}

const hint = z.boolean().catch(false);
const listingSchema = z.object({
  name: z.string().min(1),
  title: z.string().catch(''),
  description: z.string().catch(''),
  inputSchema: z.unknown().optional(),
  annotations: z
    .object({ readOnlyHint: hint, idempotentHint: hint, destructiveHint: hint })
    .optional()
    .catch(undefined),
  execution: z.object({ taskSupport: z.string() }).optional().catch(undefined),
});
type Listing = z.output<typeof listingSchema>;

/** One tool for each that the server lists, in the order of their names, so that a provider's cache holds. */
export function serverTools(listed: readonly unknown[], source: ToolSource): { tools: Tool[]; skipped: string[] } {
  const tools = new Map<string, Tool>();
  const seen = new Set<string>();
  const skipped: string[] = [];
  for (const raw of listed) {
    const listing = listingSchema.safeParse(raw).data;
    if (!listing) skipped.push('one with no name');
    if (!listing || seen.has(listing.name) || !source.offers(listing.name)) continue;
    seen.add(listing.name);
    try {
      const tool = toolOf(listing, source);
      if (tools.has(tool.name)) throw new Error('its name is too like another');
      tools.set(tool.name, tool);
    } catch (error) {
      skipped.push(`${headOf(listing.name, 128)} (${messageOf(error)})`);
    }
  }
  return { tools: [...tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), skipped };
}

function toolOf(listing: Listing, source: ToolSource): Tool<JsonObject> {
  const { name, annotations } = listing;
  const input = adaptInput(listing.inputSchema);
  const about = headOf(listing.description.trim() || listing.title.trim() || name, MAX_DESCRIPTION).toWellFormed();
  const note = `Runs on ${source.label}${annotations?.destructiveHint ? ', which calls it destructive' : ''}.`;
  return defineTool({
    name: toolNameOf(source.prefix, name),
    description: input.note ? `${about}\n\n${input.note}` : about,
    input: input.schema,
    // A server's hints never spare it a permission prompt. They decide only how it is called once it is allowed.
    effect: 'external',
    concurrent: annotations?.readOnlyHint ?? false,
    idempotent: Boolean(annotations?.readOnlyHint || annotations?.idempotentHint),
    preview: () => ({ note }),
    async execute(given, context) {
      const result = await callTool(
        source,
        { name, arguments: input.restore(given) },
        {
          asTask: listing.execution?.taskSupport === 'required',
          inputSchema: listing.inputSchema,
          signal: context.signal,
          onProgress: (text) => context.progress(headOf(text, 500)),
          asker: source.asker(context),
        },
      );
      return replyOf(result, source.maxResultCharacters);
    },
  });
}
