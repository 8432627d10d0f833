import { foundIn } from '@terno/internal/model/script-view';
import { sandboxFor } from '@terno/internal/users/sandbox-for';
import { defineTool, type Sandbox, TernoError, type Tool, type ToolContext, type ToolReply } from '@terno/protocol';
import { withBackstop } from '../sandbox-backstop.js';
import { commandInput, DEFAULT_TIMEOUT_S, previewCommand } from './command-input.js';
import type { Commands } from './commands.js';
import { UNATTENDED } from './environment.js';
import { PlainOutput } from './plain-output.js';
import type { Finished } from './shell.js';

const MAX_SAVED_LENGTH = 30_000;
const OWN_TEMP = ' If confined, commands have their own /tmp, which the file tools and the user cannot see.';

export function withStatus(output: string, status: string): string {
  return output.trim() === '' ? `[${status}]` : `${output.trimEnd()}\n[${status}]`;
}

export function bashTool(commands: Commands): Tool {
  return defineTool({
    name: 'bash',
    description: `Run a bash command in the working folder, with no input. Each call is a new shell. End a command with & to leave it running as a job.${commands.input === commandInput ? '' : OWN_TEMP}`,
    input: commands.input,
    preview: (call, scope) => commands.preview(call, scope),
    async execute(call, context) {
      const { ending, memo, ...printed } = await commands.run(call, context);
      const reply =
        ending.type === 'exit'
          ? exited(printed, ending.code, context)
          : timedOut(printed.output, call.timeout_s ?? DEFAULT_TIMEOUT_S);
      return { ...reply, memo };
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
    preview: (call) => ({
      ...previewCommand(call, sandbox.isolation === 'none' ? undefined : 'confined'),
      note: `Runs ${place()}.`,
    }),
    async execute({ command, timeout_s = DEFAULT_TIMEOUT_S }, context) {
      const { signal, user } = context;
      const own = sandboxFor(sandbox, user) as Required<Sandbox>;
      const result = await run(
        (limits) => own.exec(command, { ...limits, env: { ...UNATTENDED, ...env } }),
        timeout_s,
        signal,
      );
      const output = new PlainOutput();
      output.append([result.stdout.trimEnd(), result.stderr].filter(Boolean).join('\n'));
      if (result.timedOut) return timedOut(output.end(), timeout_s);
      return exited({ output: output.end(), whole: output.whole }, result.exitCode, context);
    },
  });
}

function exited({ output, whole }: Omit<Finished, 'ending'>, exitCode: number, { scripted }: ToolContext): ToolReply {
  // For the model's own call, the data is what a routine is verified against, and is saved with the conversation.
  const isWhole = whole !== undefined && (scripted || whole.length <= MAX_SAVED_LENGTH);
  const cut = "A script gets 1 MB of a command's output. Send it to a file, and read that in parts.";
  const content = withStatus(output, `exit code ${exitCode}`);
  const kept = isWhole ? whole : output;
  const inText = !scripted && foundIn(content, 'output', kept);
  const view = inText ? { data: { exitCode }, inText } : { data: { output: kept, exitCode } };
  return { content, isError: exitCode !== 0, forScript: isWhole ? view : { ...view, cut } };
}

function timedOut(output: string, seconds: number): ToolReply {
  const status = `timed out after ${seconds} s and was stopped. Raise timeout_s, or run it in the background`;
  return { content: withStatus(output, status), isError: true };
}
