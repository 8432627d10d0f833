import type { RunScope, ToolContext, ToolPreview, ToolReply } from '@terno/protocol';
import type { CodingToolsOptions } from '../coding-tools.js';
import type { Boundary, Confined } from '../confine/boundary.js';
import { type ConfinementOptions, confinementProblem } from '../confine/options.js';
import type { Snapshots } from '../undo/snapshots.js';
import { type CommandCall, commandInput, confinableInput, DEFAULT_TIMEOUT_S, previewCommand } from './command-input.js';
import { type Job, Jobs } from './jobs.js';
import { showLive } from './live-output.js';
import { type CommandOptions, type Finished, Shell } from './shell.js';

const RELEASE_POLL_MS = 200;
/** What programs print when the boundary stops them. */
const STOPPED =
  /Read-only file system|Permission denied|Operation not permitted|resource busy|\bE(ROFS|ACCES|PERM|AI_AGAIN|NETUNREACH|CONNREFUSED)\b|resolve host|name resolution|Network is unreachable|Connection refused|Couldn't connect|Cannot connect to|Terno hides this file/i;
const GIT_CANNOT_READ = /^error: open\("(.{1,300})"\): Permission denied/m;
const LIMITS =
  "This ran confined. It can write only the project and its own $TMPDIR, can't read secret files or change git's hooks and settings, and reaches only servers that commands started. If that is what stopped it, run it again with hosts (localhost:PORT for the user's own server), or else with outside: true";

export interface CommandsOptions {
  workdir: string;
  project: string;
  env?: Record<string, string>;
  confine?: ConfinementOptions;
  snapshots?: Snapshots;
  writesOf?: CodingToolsOptions['writesOf'];
}

/** Runs the commands of `bash` and `monitor`: confined where that is asked for, between two snapshots, and as a user's jobs. */
export class Commands {
  readonly input: typeof confinableInput;
  readonly #shell: Shell;
  readonly #jobs = new Map<string | undefined, Jobs>();
  readonly #boundaries = new Map<string | undefined, Boundary>();
  #problem: Promise<string | undefined> | undefined;

  constructor(private readonly options: CommandsOptions) {
    this.input = options.confine ? confinableInput : (commandInput as typeof confinableInput);
    this.#shell = new Shell(options.workdir, options.project, options.env);
  }

  jobsOf(user: string | undefined): Jobs {
    const jobs = this.#jobs.get(user) ?? new Jobs();
    this.#jobs.set(user, jobs);
    return jobs;
  }

  async preview(call: CommandCall, { user }: RunScope): Promise<ToolPreview> {
    const { confine, project } = this.options;
    if (!confine || confine.when?.(user) === false) return previewCommand(call);
    this.#problem ??= confinementProblem(project);
    const problem = await this.#problem;
    if (problem) return { ...previewCommand(call), note: `Commands can't be confined: ${problem}.` };
    if (!call.outside) return previewCommand(call, 'confined');
    return {
      ...previewCommand(call, 'outside'),
      note: 'Runs outside the confinement, with all your files and the network.',
    };
  }

  async run(
    call: CommandCall,
    context: ToolContext,
    more: Partial<Pick<CommandOptions, 'signal' | 'until' | 'keepRunning'>> = {},
  ): Promise<Finished & Pick<ToolReply, 'memo'>> {
    const job = this.jobsOf(context.user).create(call.command);
    const launch = await this.#confine(call, context);
    const timeoutMs = (call.timeout_s ?? DEFAULT_TIMEOUT_S) * 1000;
    const notes: string[] = [];
    const run = async (): Promise<Finished> => {
      const stopShowing = showLive(job, context);
      try {
        return await this.#shell.run(call.command, { signal: context.signal, timeoutMs, job, launch, ...more });
      } finally {
        stopShowing();
        notes.push(...((await launch?.report()) ?? []));
      }
    };
    try {
      const { snapshots, writesOf } = this.options;
      const { named = [], onlyReads = false } = (snapshots && (await writesOf?.(call.command))) ?? {};
      const { output, whole, ending } = await (snapshots && !onlyReads ? snapshots.around(context, named, run) : run());
      const unread = launch && GIT_CANNOT_READ.exec(output)?.[1];
      if (unread)
        notes.push(
          `Git can't read ${unread}, which may hold secrets. Leave it out, as in: git add -A -- ':!${unread}'`,
        );
      if (launch && notes.length === 0 && STOPPED.test(output)) notes.push(LIMITS);
      const hidden = ending.type === 'exit' && ending.code !== 0 ? (launch?.newlyHidden() ?? []) : [];
      if (hidden.length > 0)
        notes.push(`In case it matters, confined commands can't see what is in: ${hidden.join(', ')}`);
      if (job.isInBackground) notes.push(`Still running as ${job.name()}. The job tool reads its output, and stops it`);
      return {
        output:
          notes.length > 0 ? [output.trimEnd(), ...notes.map((note) => `[${note}]`)].join('\n').trimStart() : output,
        whole,
        ending,
        ...(job.id !== undefined && { memo: { incidental: job.name() } }),
      };
    } finally {
      if (launch) releaseAfter(job, launch);
    }
  }

  async close(): Promise<void> {
    await this.#shell.close();
    await Promise.all([...this.#boundaries.values()].map((boundary) => boundary.close()));
    await this.options.snapshots?.close();
  }

  /** A command that was allowed as confined is confined, even if the mode has changed since. */
  async #confine(call: CommandCall, context: ToolContext): Promise<Confined | undefined> {
    const { confine, project, workdir } = this.options;
    const isConfined = (preview?: ToolPreview): boolean =>
      preview?.access?.some((access) => access.type === 'command' && access.confinement === 'confined') ?? false;
    const allowedAsConfined = isConfined(context.preview);
    if (!confine || !(allowedAsConfined || isConfined(await this.preview(call, context)))) return undefined;
    const { Boundary } = await import('../confine/boundary.js');
    const boundary = this.#boundaries.get(context.user) ?? new Boundary(project, confine, context.user);
    this.#boundaries.set(context.user, boundary);
    // Hosts that no gate was shown stay closed.
    return boundary.confine(workdir, allowedAsConfined || !context.preview ? (call.hosts ?? []) : []);
  }
}

function releaseAfter(job: Job, launch: Confined): void {
  if (job.running) setTimeout(releaseAfter, RELEASE_POLL_MS, job, launch).unref();
  else launch.release();
}
