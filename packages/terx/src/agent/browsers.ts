import { createUsersFolder, userFolder } from '@terno/internal/state/user-folder';
import { UserPool } from '@terno/internal/users/user-pool';
import { TernoError, type Tool } from '@terno/protocol';
import { BrowserSession, type SessionOptions } from '../session/browser-session.js';
import type { Secrets } from '../session/secrets.js';
import { WorkflowLibrary } from '../store/library.js';
import { pageTools } from './page-tools.js';
import { PageView } from './page-view.js';
import { SAVE_TOOL, WorkflowTools } from './workflow-tools.js';

/** A browser takes some hundreds of megabytes. */
const USER_LIMITS = { idleMs: 600_000, maxOpen: 16 };

interface Browser {
  session: BrowserSession;
  tools: Tool[];
}

/** One browser for runs with no user, and one for each user, with its own profile, downloads and workflows. */
export class Browsers {
  readonly #own: Browser;
  readonly #users = new UserPool<Browser>({
    ...USER_LIMITS,
    open: (user) => this.#openFor(user),
    close: ({ session }) => session.close(),
  });

  constructor(
    private readonly options: SessionOptions,
    private readonly library: WorkflowLibrary,
    private readonly secrets: Secrets,
  ) {
    this.#own = this.#open(options, library);
  }

  /** Each passes a call on to the same tool of its user's browser. */
  get tools(): Tool[] {
    return this.#own.tools.map((tool, at) => ({
      ...tool,
      preview:
        tool.preview &&
        ((input, scope) => this.#use(scope.user, ({ tools }) => tools[at]?.preview?.(input, scope) ?? {})),
      execute: async (input, context) => {
        if (context.user !== undefined && tool.name === SAVE_TOOL) await createUsersFolder(this.library.dir);
        return this.#use(context.user, ({ tools }) => tools[at]?.execute(input, context));
      },
    }));
  }

  libraryOf(user: string | undefined): WorkflowLibrary {
    return user === undefined ? this.library : new WorkflowLibrary({ dir: userFolder(this.library.dir, user) });
  }

  async restartTrail(user: string | undefined): Promise<void> {
    if (user === undefined || this.#users.has(user)) await this.#use(user, ({ session }) => session.trail.restart());
  }

  async close(): Promise<void> {
    await Promise.all([this.#own.session.close(), this.#users.close()]);
  }

  async #use<Result>(user: string | undefined, work: (browser: Browser) => Result | Promise<Result>): Promise<Result> {
    return user === undefined ? work(this.#own) : this.#users.use(user, work);
  }

  async #openFor(user: string): Promise<Browser> {
    const { page, launch = {}, downloadDir } = this.options;
    if (page || launch.cdpUrl) {
      throw new TernoError(
        'configuration',
        "Users can't share a page or a running browser, with its logins. Leave out `page` and `cdpUrl`, and each gets their own.",
      );
    }
    await createUsersFolder(downloadDir);
    const profileDir = launch.profileDir && userFolder(launch.profileDir, user);
    const own = { ...this.options, launch: { ...launch, profileDir }, downloadDir: userFolder(downloadDir, user) };
    return this.#open(own, this.libraryOf(user));
  }

  #open(options: SessionOptions, library: WorkflowLibrary): Browser {
    const { secrets } = this;
    const session = new BrowserSession(options);
    for (const [name, value] of Object.entries(secrets.values)) session.hide(name, value);
    const view = new PageView(session);
    const workflows = new WorkflowTools({ session, view, library, secrets });
    return { session, tools: [...pageTools(session, view, secrets), ...workflows.tools] };
  }
}
