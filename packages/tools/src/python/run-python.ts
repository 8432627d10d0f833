import { abortable } from '@terno/internal/abort';
import { fitImage } from '@terno/internal/image';
import { clipMiddle, messageOf } from '@terno/internal/text';
import {
  type ContentPart,
  defineTool,
  type ExecutionResult,
  type Sandbox,
  TernoError,
  type Tool,
} from '@terno/protocol';
import { z } from 'zod';

const DEFAULT_TIMEOUT_S = 60;
/** Beyond its timeout, a call has this long for the sandbox to start and to stop the code. */
const GRACE_S = 120;
const MAX_STDOUT = 24_000;
const MAX_STDERR = 8000;
const MAX_IMAGES = 6;

const input = z.object({
  code: z.string().min(1),
  timeout_s: z.number().positive().max(3600).optional().describe(`Default ${DEFAULT_TIMEOUT_S}`),
});

const essentials = z.object({ stdout: z.string(), stderr: z.string(), exitCode: z.number().nullable() });

export function runPythonTool(sandbox: Sandbox): Tool {
  const place = placeOf(sandbox);
  const run = withBackstop(sandbox);
  const memory = sandbox.stateful
    ? 'Variables, imports and files last between calls.'
    : 'Nothing lasts between calls. Print what you need to see.';
  return defineTool({
    name: 'run_python',
    description: [`Run Python ${place}.`, memory, sandbox.description].filter(Boolean).join(' '),
    input,
    preview: ({ code }) => ({ display: { type: 'code', language: 'python', code }, note: `Runs ${place}.` }),
    async execute({ code, timeout_s = DEFAULT_TIMEOUT_S }, { signal }) {
      const result = await run(code, timeout_s, signal);
      if (!essentials.safeParse(result).success) {
        const problem = "The code may have run, but the sandbox's runPython must return { stdout, stderr, exitCode }.";
        throw new TernoError('configuration', `${problem} Mend the sandbox.`);
      }
      const images = await Promise.all((result.images ?? []).slice(0, MAX_IMAGES).map(imagePart));
      const text = report(result, timeout_s, sandbox) || (images.length > 0 ? '[figures follow]' : '[no output]');
      return { content: [{ type: 'text', text }, ...images], isError: result.exitCode !== 0 || !!result.timedOut };
    },
  });
}

/** Aborts, and stops waiting for, a sandbox that ignores its timeout. */
function withBackstop(
  sandbox: Sandbox,
): (code: string, seconds: number, signal: AbortSignal) => Promise<ExecutionResult> {
  const ignore = (): void => {};
  let earlier = Promise.resolve();
  return async (code, seconds, signal) => {
    const overdue = new AbortController();
    const stop = AbortSignal.any([signal, overdue.signal]);
    const running = abortable(
      Promise.resolve(sandbox.runPython(code, { timeoutMs: seconds * 1000, signal: stop })),
      stop,
    );
    const ended = running.then(ignore, ignore);
    // A sandbox may run calls in order, so the clock starts once the earlier ones have ended.
    earlier = earlier.then(async () => {
      const timer = setTimeout(() => overdue.abort(), (seconds + GRACE_S) * 1000);
      await ended;
      clearTimeout(timer);
    });
    return running.catch((error: unknown) => {
      if (!overdue.signal.aborted) throw error;
      throw new TernoError(
        'timeout',
        `The sandbox gave no answer ${GRACE_S} s past the timeout of ${seconds} s, and was told to stop. The code may still be running, or the sandbox still starting. Check before you repeat it.`,
      );
    });
  };
}

function placeOf({ isolation }: Sandbox): string {
  if (isolation === 'container') return 'in an isolated container';
  if (isolation === 'namespace') return 'in isolated Linux namespaces';
  if (isolation && isolation !== 'none') return `in a sandbox whose isolation is "${isolation}"`;
  return "with NO isolation: the code can reach the user's files and the network";
}

function report(result: ExecutionResult, seconds: number, { stateful }: Sandbox): string {
  const stderr = clipMiddle(result.stderr, MAX_STDERR).trimEnd();
  const kept = stateful && !result.restarted ? '; variables are kept' : '';
  const ending = result.timedOut
    ? `[timed out after ${seconds} s and was stopped${kept}. Do less, or raise timeout_s]`
    : result.exitCode !== 0 && `[exit code ${result.exitCode}]`;
  return [
    clipMiddle(result.stdout, MAX_STDOUT).trimEnd(),
    stderr && `[stderr]\n${stderr}`,
    ending,
    result.restarted && '[Python restarted: earlier variables and imports are gone. Define them again]',
  ]
    .filter(Boolean)
    .join('\n');
}

/** The code chose these bytes, and a damaged image in the transcript would fail every later request. */
async function imagePart({ data }: { data: string }, index: number): Promise<ContentPart> {
  try {
    return (await fitImage(Buffer.from(data, 'base64'), `Figure ${index + 1}`)).part;
  } catch (error) {
    return { type: 'text', text: `[${messageOf(error)}]` };
  }
}
