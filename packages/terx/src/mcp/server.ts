import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { assertBrowserPage, type BrowserPage } from '../browser/connection.js';
import { type LaunchOptions, type OpenBrowser, openBrowser } from '../browser/launch.js';
import { Workspace } from '../session/browser-session.js';
import { ReplayCache } from '../store/cache.js';
import { packageVersion } from '../version.js';
import type { ApprovalVerifier } from '../workflow/approval.js';
import { parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { browserTools } from './browser-tools.js';
import { taskTools } from './task-tools.js';
import { answer, type ServerTool } from './tool.js';
import { workflowTool } from './workflow-tools.js';

/** After these, a connection to the page is of no more use. */
const FATAL = /^(browser_error|browser_timeout|tab_closed)$/;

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
  /** Each is served as the tool `workflow_NAME`, with its inputs as parameters. */
  workflows?: SavedWorkflow[];
  /** The values of those workflows' secret inputs, by name. No client sees them. */
  secrets?: Record<string, string>;
}

/** Terx as an MCP server, for one client. */
export class TerxServer {
  readonly #options: TerxServerOptions;
  readonly #cache: ReplayCache;
  readonly #workspace: Workspace;
  readonly #server = new McpServer({ name: 'terx', version: packageVersion() });
  #opened: (OpenBrowser & { page: BrowserPage & { isClosed(): boolean } }) | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(options: TerxServerOptions = {}) {
    if (options.page) assertBrowserPage(options.page);
    const { approvalVerifier, timeoutMs, uploadDir = process.cwd() } = options;
    this.#options = options;
    this.#cache = options.cache ?? new ReplayCache();
    this.#workspace = new Workspace({
      cache: this.#cache,
      page: () => this.#page(),
      approvalVerifier,
      timeoutMs,
      uploadDir,
    });
    const saved = (options.workflows ?? []).map((each) =>
      workflowTool(parseWorkflow(each), this.#workspace, options.secrets ?? {}),
    );
    for (const each of [
      ...taskTools(this.#workspace, this.#cache, timeoutMs),
      ...browserTools(this.#workspace),
      ...saved,
    ]) {
      const annotations = { readOnlyHint: each.readOnly ?? false };
      this.#server.registerTool(
        each.name,
        { description: each.description, inputSchema: each.input, annotations },
        (input, { signal }) => this.#call(each, input, signal),
      );
    }
  }

  /** Serves over any transport of the MCP SDK. */
  connect(transport: Transport): Promise<void> {
    return this.#server.connect(transport);
  }

  /** Abandons an open task, and closes what the server itself opened. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      await this.#server.close();
      await this.#queue;
      await this.#workspace.close();
      await this.#opened?.close();
      if (!this.#options.cache) await this.#cache.close();
    })();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** There is one page, so calls take turns. */
  #call(tool: ServerTool, input: unknown, signal: AbortSignal): Promise<CallToolResult> {
    const result = this.#queue.then(async () => {
      try {
        if (signal.aborted) throw new TernoError('aborted', 'The call was cancelled.');
        this.#workspace.obey(signal);
        return await tool.run(input as never, signal);
      } catch (error) {
        const code = error instanceof TernoError ? error.code : 'browser_error';
        if (FATAL.test(code)) await this.#workspace.release();
        return answer(
          { success: false, reasons: [{ code, message: headOf(this.#workspace.redact(messageOf(error)), 600) }] },
          true,
        );
      } finally {
        this.#workspace.obey(undefined);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #page(): Promise<BrowserPage> {
    if (this.#options.page) return this.#options.page;
    if (this.#opened?.browser.connected && !this.#opened.page.isClosed()) return this.#opened.page;
    const opened = this.#opened?.browser.connected ? this.#opened : await openBrowser(this.#options.browser);
    const page = (await opened.browser.pages())[0] ?? (await opened.browser.newPage());
    this.#opened = { ...opened, page };
    return page;
  }
}
