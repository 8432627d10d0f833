import { fitImage } from '@terno/internal/model/image';
import { clipMiddle, messageOf } from '@terno/internal/text';
import { sandboxFor } from '@terno/internal/users/sandbox-for';
import {
  type ContentPart,
  defineTool,
  type ExecutionResult,
  type Sandbox,
  TernoError,
  type Tool,
} from '@terno/protocol';
import { z } from 'zod';
import { withBackstop } from '../sandbox-backstop.js';

const DEFAULT_TIMEOUT_S = 60;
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
  const run = withBackstop();
  const memory = sandbox.stateful
    ? 'Variables, imports and files last between calls.'
    : 'Nothing lasts between calls. Print what you need to see.';
  return defineTool({
    name: 'run_python',
    description: [`Run Python ${place}.`, memory, sandbox.description].filter(Boolean).join(' '),
    input,
    preview: ({ code }) => ({ display: { type: 'code', language: 'python', code }, note: `Runs ${place}.` }),
    async execute({ code, timeout_s = DEFAULT_TIMEOUT_S }, { signal, user }) {
      const own = sandboxFor(sandbox, user);
      const result = await run((limits) => own.runPython(code, limits), timeout_s, signal);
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
