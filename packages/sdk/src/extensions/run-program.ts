import { abortable } from '@terno/internal/abort';
import { spawnGroup } from '@terno/internal/process/process-group';

const MAX_OUTPUT_LENGTH = 4 * 2 ** 20;
/** How long output is waited for after the program has ended, since what it left running may hold the pipes. */
const DRAIN_MS = 1000;

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  timeoutS: number;
  signal: AbortSignal;
}

export interface ProgramResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs one of the user's own programs. Throws if it can't start, is killed, runs too long or prints too much. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: ProgramOptions,
): Promise<ProgramResult> {
  const { cwd, env, input = '', timeoutS, signal } = options;
  const group = spawnGroup(program, args, { cwd, env });
  const { child } = group;
  const output = { stdout: '', stderr: '' };
  let timer: NodeJS.Timeout | undefined;
  const ended = new Promise<ProgramResult>((resolve, reject) => {
    const late = (): void => reject(new Error(`it took more than ${timeoutS} s`));
    timer = setTimeout(late, Math.min(timeoutS * 1000, 2 ** 31 - 1));
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (text: string) => {
        if (output[name].length > MAX_OUTPUT_LENGTH) reject(new Error('it printed more than 4 MB'));
        else output[name] += text;
      });
    }
    child.on('error', reject).once('exit', (code, killedBy) => {
      const settle = (): void =>
        code === null ? reject(new Error(`it was killed by ${killedBy}`)) : resolve({ code, ...output });
      clearTimeout(timer);
      timer = setTimeout(() => setImmediate(settle), DRAIN_MS);
      child.once('close', settle);
    });
    // A program need not read its input.
    child.stdin?.on('error', () => {}).end(input);
  });
  try {
    return await abortable(ended, signal);
  } catch (error) {
    await group.end();
    throw error;
  } finally {
    clearTimeout(timer);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
  }
}
