import { sandboxFor } from '@terno/internal/sandbox-for';
import { defineTool, type Sandbox, TernoError, type Tool, type ToolPreview, type ToolReply } from '@terno/protocol';
import { z } from 'zod';
import { withBackstop } from '../sandbox-backstop.js';
import { UNATTENDED } from './environment.js';
import { PlainOutput } from './plain-output.js';
import type { Shell } from './shell.js';

export const DEFAULT_TIMEOUT_S = 120;
/** Linux takes 128 KiB in one argument. */
const MAX_COMMAND_BYTES = 120_000;

export const commandInput = z.object({
  command: z
    .string()
    .min(1)
    .refine((command) => !command.includes('\0'), 'A command cannot hold a NUL character')
    .refine((command) => Buffer.byteLength(command) <= MAX_COMMAND_BYTES, 'Over 120 kB: write a script and run that'),
  timeout_s: z.number().positive().max(3600).optional().describe(`Default ${DEFAULT_TIMEOUT_S}`),
});

export function previewCommand({ command }: z.infer<typeof commandInput>): ToolPreview {
  return { access: [{ type: 'command', command }], display: { type: 'code', language: 'bash', code: command } };
}

export function withStatus(output: string, status: string): string {
  return output.trim() === '' ? `[${status}]` : `${output.trimEnd()}\n[${status}]`;
}

export function bashTool(shell: Shell): Tool {
  return defineTool({
    name: 'bash',
    description:
      'Run a bash command in the working folder, with no input. Each call is a new shell. End a command with & to leave it running.',
    input: commandInput,
    preview: previewCommand,
    async execute({ command, timeout_s = DEFAULT_TIMEOUT_S }, { signal }) {
      const { output, ending } = await shell.run(command, { timeoutMs: timeout_s * 1000, signal });
      return ending.type === 'exit' ? exited(output, ending.code) : timedOut(output, timeout_s);
    },
  });
}

export function sandboxedBashTool(sandbox: Sandbox, env?: Record<string, string>): Tool {
  if (!sandbox.exec) {
    const advice = 'Choose one that has it, or leave out the `sandbox` option to run commands on this machine.';
    throw new TernoError('configuration', `This sandbox can't run commands: it has no \`exec\`. ${advice}`);
  }
  const run = withBackstop();
  const place = (): string =>
    sandbox.isolation === 'none' ? 'in a sandbox with no isolation' : `in a sandbox (${sandbox.isolation} isolation)`;
  return defineTool({
    name: 'bash',
    description: `Run a shell command ${place()}, with no input. It has its own folder, and may not see the user's files.`,
    input: commandInput,
    preview: (call) => ({ ...previewCommand(call), note: `Runs ${place()}.` }),
    async execute({ command, timeout_s = DEFAULT_TIMEOUT_S }, { signal, user }) {
      const own = sandboxFor(sandbox, user) as Required<Sandbox>;
      const result = await run(
        (limits) => own.exec(command, { ...limits, env: { ...UNATTENDED, ...env } }),
        timeout_s,
        signal,
      );
      const output = new PlainOutput();
      output.append([result.stdout.trimEnd(), result.stderr].filter(Boolean).join('\n'));
      return result.timedOut ? timedOut(output.end(), timeout_s) : exited(output.end(), result.exitCode);
    },
  });
}

function exited(output: string, code: number): ToolReply {
  return { content: withStatus(output, `exit code ${code}`), isError: code !== 0 };
}

function timedOut(output: string, seconds: number): ToolReply {
  const status = `timed out after ${seconds} s and was stopped. Raise timeout_s, or run it in the background`;
  return { content: withStatus(output, status), isError: true };
}
