import { basename, resolve } from 'node:path';
import { addressOf } from '@terno/internal/users/identity';
import {
  type BeforeRunContext,
  type ContentPart,
  defineTool,
  type Executor,
  type Plugin,
  type PluginContribution,
  type Sandbox,
  TernoError,
  type Tool,
  textOf,
} from '@terno/protocol';
import { z } from 'zod';
import { fileHead, looksBinary } from './file-head.js';
import { passagesFrom, relevantPassages } from './passages.js';
import { type Presentation, present } from './present.js';
import { attachmentIdsIn } from './removal.js';
import { promisedIn, sandboxPathOf } from './sandbox-copies.js';
import type { StoredFile } from './store.js';
import { UserFiles } from './user-files.js';

const MAX_FILES = 50;
const MAX_BUDGET = 48_000;
const MIN_FILE_BUDGET = 2000;

export interface AttachmentsOptions {
  /** A folder of its own, where a copy of each file is kept under its hash. */
  dir: string;
  /** Where relative paths start. Default: the current folder. */
  workdir?: string;
  /** Where code reads attached files. Give the tools the plugin's `sandbox` in its place. The caller closes it. */
  sandbox?: Sandbox;
  /** Offers `read_attachment` only to a conversation that has a file. Its first file then costs the provider's cache. */
  toolWhenNeeded?: boolean;
}

export interface AttachmentsPlugin extends Plugin {
  /** The sandbox that was given, made to copy the attached files in before anything runs there. */
  readonly sandbox: Sandbox | undefined;
}

/** Shows the model a run's `attachments` within a budget, and gives it `read_attachment` for the rest. */
export function attachments(options: AttachmentsOptions): AttachmentsPlugin {
  if (typeof options?.dir !== 'string' || options.dir === '') {
    throw new TernoError(
      'configuration',
      "attachments needs `dir`, a folder for its copies, such as '.terno/attachments'.",
    );
  }
  const files = new UserFiles({ dir: resolve(options.dir), workdir: resolve(options.workdir ?? '.') }, options.sandbox);
  return {
    name: 'attachments',
    sandbox: files.sandbox,
    setup({ llm }): PluginContribution {
      // As many characters as the window has tokens fill about a quarter of it.
      const budget = (): number => Math.min(MAX_BUDGET, llm.limits.contextWindow);
      const attach = async (context: BeforeRunContext, copies: StoredFile[]): Promise<ContentPart[]> => {
        const { attachments: given, input, messages, signal, user } = context;
        const store = files.storeOf(user);
        files.promise(user, promisedIn(messages));
        if (given.length > MAX_FILES) {
          throw new TernoError(
            'invalid_input',
            `${given.length} files are attached, and a turn takes ${MAX_FILES}. Send them over several.`,
          );
        }
        const occasion = {
          store,
          signal,
          task: textOf(input),
          budget: Math.max(MIN_FILE_BUDGET, Math.floor(budget() / given.length)),
          readsPdf: ['anthropic', 'openai'].includes(llm.provider),
        };
        const parts: ContentPart[] = [];
        for (const attachment of given) {
          const file = await store.add(attachment, addressOf(context).conversationId, signal);
          copies.push(file);
          const path = sandboxPathOf(file, options.sandbox);
          parts.push(...partsOf(file, await present(file, occasion), path));
          if (path) files.promise(user, [[path, file.id]]);
        }
        return parts;
      };
      const underWay = new Map<string, Attaching>();
      const offered = options.toolWhenNeeded ? offeredWhenNeeded() : (next: Executor): Executor => next;
      return {
        tools: [readAttachment(files, budget)],
        wrapExecutor: (next) => offered(discardingOnRefusal(next, underWay, files)),
        hooks: {
          beforeRun(context) {
            const copies: StoredFile[] = [];
            const parts = attach(context, copies);
            underWay.set(context.runId, { copies, parts });
            return parts;
          },
        },
      };
    },
  };
}

interface Attaching {
  copies: StoredFile[];
  parts: Promise<unknown>;
}

/** A message that any hook refuses is never saved, so deleting its conversation would not find these copies. */
function discardingOnRefusal(next: Executor, underWay: Map<string, Attaching>, files: UserFiles): Executor {
  return {
    ...next,
    async beforeRun(run, scope) {
      try {
        return await next.beforeRun(run, scope);
      } catch (error) {
        const { copies = [], parts } = underWay.get(scope.runId) ?? {};
        await parts?.catch(() => undefined);
        for (const copy of copies) await files.discard(scope.user, copy).catch(() => undefined);
        throw error;
      } finally {
        underWay.delete(scope.runId);
      }
    },
  };
}

function offeredWhenNeeded(): (next: Executor) => Executor {
  const withFiles = new Set<string>();
  return (next) => ({
    ...next,
    async run(request, host) {
      const { id, messages } = request.state;
      if (host.attachments?.length || attachmentIdsIn(messages).length > 0) withFiles.add(id);
      return next.run(request, host).finally(() => withFiles.delete(id));
    },
    async describe(instructions, scope) {
      const description = await next.describe(instructions, scope);
      if (withFiles.has(addressOf(scope).conversationId)) return description;
      const tools = description.prefix.tools.filter(({ name }) => name !== 'read_attachment');
      return { ...description, prefix: { ...description.prefix, tools } };
    },
  });
}

function partsOf(file: StoredFile, shown: Presentation | undefined, sandboxPath: string | undefined): ContentPart[] {
  if (!shown && !sandboxPath) {
    throw new TernoError(
      'invalid_input',
      `Can't attach ${file.name}: it is a binary file of an unknown kind, or has a password. Save it as text, CSV, PDF, docx, xlsx, PNG or JPEG, or turn on a sandbox.`,
    );
  }
  const opening = `<attachment name=${JSON.stringify(file.name)} id="${file.id}" bytes="${file.size}"${sandboxPath ? ` sandbox_path="${sandboxPath}"` : ''}>`;
  // The file's own text must not be able to close the frame and speak as the user.
  const body = (shown?.text ?? 'A binary file. Open it with run_python.').replace(/<(?=\/attachment)/gi, '&lt;');
  return [
    { type: 'text', source: 'attachments', text: `${opening}\n${body}\n</attachment>` },
    ...(shown?.part ? [shown.part] : []),
  ];
}

function readAttachment(
  files: UserFiles,
  budget: () => number,
): Tool<{ id: string; query?: string; passage?: number }> {
  return defineTool({
    name: 'read_attachment',
    description: 'Read more of a file that the user attached: search it by keywords, or read on from a passage number.',
    input: z.object({
      id: z.string().regex(/^[0-9a-f]{16}$/),
      query: z.string().optional(),
      passage: z.int().min(1).optional(),
    }),
    effect: 'none',
    async execute({ id, query, passage = 1 }, { signal, user }) {
      const path = await files.storeOf(user).find(id, 'text', 'original');
      if (basename(path) === 'original' && looksBinary(await fileHead(path))) {
        throw new TernoError('invalid_input', 'That attachment has no text to read.');
      }
      const half = budget() / 2;
      return query?.trim()
        ? relevantPassages(path, { query, budget: half, ends: false, signal })
        : passagesFrom(path, passage, half, signal);
    },
  });
}
