import { resolve } from 'node:path';
import { type CallToolResult, McpServer, type RegisteredTool, type Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { TernoError } from '@terno/protocol';
import { assertBrowserPage, type BrowserPage } from '../browser/connection.js';
import { DEFAULT_DOWNLOAD_DIR } from '../browser/downloads.js';
import type { LaunchOptions } from '../browser/launch.js';
import { BrowserSession } from '../session/browser-session.js';
import { ReplayCache } from '../store/cache.js';
import { WorkflowLibrary } from '../store/library.js';
import { packageVersion } from '../version.js';
import type { ApprovalVerifier } from '../workflow/approval.js';
import { parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { browserTools } from './browser-tools.js';
import { taskTools } from './task-tools.js';
import { answer, type ServerTool } from './tool.js';
import { libraryTools, workflowTool } from './workflow-tools.js';

export interface TerxServerOptions {
  /** Default: a cache at `.terx/cache.db`, which the server closes. */
  cache?: ReplayCache;
  /** Your own page. Without one, the server opens a browser at the first call that needs it. */
  page?: BrowserPage;
  browser?: LaunchOptions;
  /** Without one, every destructive task is refused. */
  approvalVerifier?: ApprovalVerifier;
  timeoutMs?: number;
  /** The only folder whose files a client may upload. Default: the working folder. */
  uploadDir?: string;
  /** Default: `.terx/downloads`. */
  downloadDir?: string;
  /** Each is served as the tool `workflow_NAME`, with its inputs as parameters. */
  workflows?: SavedWorkflow[];
  /** Where a client saves and deletes workflows. Default: `.terx/workflows`. */
  library?: WorkflowLibrary;
  /** The values of those workflows' secret inputs, by name. No client sees them. */
  secrets?: Record<string, string>;
}

/** Terx as an MCP server, for one client. */
export class TerxServer {
  readonly #options: TerxServerOptions;
  readonly #cache: ReplayCache;
  readonly #session: BrowserSession;
  readonly #workflows: Map<string, SavedWorkflow>;
  readonly #connections: { close(): Promise<void> }[] = [];
  #closing: Promise<void> | undefined;

  constructor(options: TerxServerOptions = {}) {
    if (options.page) assertBrowserPage(options.page);
    const {
      page,
      browser: launch,
      approvalVerifier,
      timeoutMs,
      uploadDir = process.cwd(),
      downloadDir = resolve(DEFAULT_DOWNLOAD_DIR),
    } = options;
    this.#options = options;
    this.#workflows = new Map((options.workflows ?? []).map((each) => [each.name, parseWorkflow(each)]));
    this.#cache = options.cache ?? new ReplayCache();
    this.#session = new BrowserSession({
      cache: this.#cache,
      page,
      launch,
      approvalVerifier,
      timeoutMs,
      uploadDir,
      downloadDir,
    });
  }

  /** Serves over any transport of the MCP SDK, in whichever era of the protocol the client opens with. */
  async connect(transport: Transport): Promise<void> {
    this.#connections.push(serveStdio(() => this.#newServer(), { transport }));
  }

  /** Abandons an open task, and closes what the server itself opened. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      await Promise.all(this.#connections.map((each) => each.close()));
      await this.#session.close();
      if (!this.#options.cache) await this.#cache.close();
    })();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #newServer(): McpServer {
    const { timeoutMs, secrets = {}, library = new WorkflowLibrary() } = this.#options;
    const [session, workflows] = [this.#session, this.#workflows];
    const server = new McpServer({ name: 'terx', version: packageVersion() });
    const offered = new Map<string, RegisteredTool>();
    const register = (tool: ServerTool): RegisteredTool =>
      server.registerTool(
        tool.name,
        {
          description: tool.description,
          inputSchema: tool.input,
          annotations: { readOnlyHint: tool.readOnly ?? false },
        },
        (input, { mcpReq }) => this.#call(tool, input, mcpReq.signal),
      );
    const remove = (name: string): void => {
      offered.get(name)?.remove();
      offered.delete(name);
      workflows.delete(name);
    };
    const add = (workflow: SavedWorkflow): void => {
      remove(workflow.name);
      workflows.set(workflow.name, workflow);
      offered.set(workflow.name, register(workflowTool(workflow, session, secrets)));
    };
    const all = (): SavedWorkflow[] => [...workflows.values()];
    for (const tool of [
      ...taskTools(session, this.#cache, timeoutMs),
      ...browserTools(session),
      ...libraryTools(session, library, { all, add, remove }),
    ])
      register(tool);
    for (const workflow of all()) add(workflow);
    return server;
  }

  #call(tool: ServerTool, input: unknown, signal: AbortSignal): Promise<CallToolResult> {
    return this.#session
      .inTurn(signal, () => tool.run(input as never, signal))
      .catch(({ code, message }: TernoError) => answer({ success: false, reasons: [{ code, message }] }, true));
  }
}
