import { once } from 'node:events';
import { abortable } from '@terno/internal/abort';
import { type ProcessGroup, spawnGroup } from '@terno/internal/process/process-group';
import { secretsIn } from '@terno/internal/secrets/variables';
import { tailOf } from '@terno/internal/text';
import type { EvalFolder } from './task.js';

const OUTPUT_KEPT = 2000;
const DRAIN_MS = 1000;

/** Runs an attempt's commands. What they leave running, such as a server that a task needs, lasts until `close`. */
export class TaskShell {
  readonly #groups: ProcessGroup[] = [];
  readonly #env: NodeJS.ProcessEnv;

  /** Commands get no variable that holds a secret, since a check may run what the model wrote. */
  constructor(variables: Record<string, string>) {
    const open = Object.entries(process.env).filter(([name, value]) => secretsIn({ [name]: value }).length === 0);
    this.#env = { ...Object.fromEntries(open), ...variables };
  }

  /** Undefined when the command succeeds, and else how it ended, with the last of its output. */
  async failureOf(command: string, { workdir, signal }: EvalFolder): Promise<string | undefined> {
    // With -e, a check of several lines fails when any of them does.
    const group = spawnGroup('sh', ['-ec', command], {
      cwd: workdir,
      env: this.#env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.#groups.push(group);
    const { child } = group;
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => {
        output = tailOf(output + text, OUTPUT_KEPT);
      });
    const drained = new Promise((resolve) => child.once('close', resolve));
    const [code, killedBy] = await abortable(once(child, 'exit'), signal);
    if (code === 0) return undefined;
    await abortable(drained, AbortSignal.timeout(DRAIN_MS)).catch(() => undefined);
    return `${killedBy ? `was ended by ${killedBy}` : `exited with ${code}`}.\n${output}`.trim();
  }

  async close(): Promise<void> {
    await Promise.all(this.#groups.map((group) => group.end()));
    for (const { child } of this.#groups) for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  }
}
