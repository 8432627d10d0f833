import { dirname } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { shortPath } from '@terno/internal/files/real-path';
import { admitFile, type ImportPolicy, importsOf, readStart, type Source } from '@terno/internal/formats/imports';
import { listField } from '@terno/internal/formats/markdown-files';
import { clipMiddle, headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { CommandReply, Invocation } from '../session/command.js';
import { Arguments } from './arguments.js';
import { importPolicy, readDefinition } from './folders.js';
import { runProgram } from './run-program.js';

const SHELL = /(?<![^\s(:*"'])!`([^`\n]+)`|^```!\n([\s\S]*?)\n```$/gm;
const SHELL_TIMEOUT_S = 120;
const MAX_INSERTED_LENGTH = 30_000;
const MAX_FILES = 20;
const UNSUPPORTED = ['allowed-tools', 'disallowed-tools', 'model', 'effort', 'context', 'agent', 'hooks', 'shell'];

export interface PromptFile extends Source {
  name: string;
  isSkill: boolean;
}

/** Makes the message that a skill or a command file stands for. */
export async function runPromptFile(file: PromptFile, invocation: Invocation): Promise<CommandReply> {
  const { name, own, isSkill } = file;
  const { args, session } = invocation;
  const { config } = session.agent;
  const show: string[] = [];
  const policy = await importPolicy(config, (message) => void show.push(message));
  // Installers link skills into a project, and a file of that name is nobody's diary.
  const path = isSkill ? file.path : await admitFile(file, policy);
  if (!path) throw new TernoError('forbidden', show[0] ?? `/${name} links out of the project, and is not trusted.`);
  const { fields, body, content } = await readDefinition(path).catch((error: unknown) => {
    throw new TernoError('invalid_input', `Can't use ${file.path}. ${messageOf(error)}`);
  });
  if (body === '' && !isSkill)
    throw new TernoError('invalid_input', `${file.path} has no text. Write the prompt in it.`);
  const ignored = UNSUPPORTED.filter((field) => fields[field] !== undefined && fields[field] !== 'inherit');
  if (ignored.length > 0) show.push(`/${name} sets what Terno ignores: ${ignored.join(', ')}.`);

  const names = listField(fields.arguments).flatMap((each) => each.split(/\s+/));
  const values = new Arguments(args, body, names, {
    CLAUDE_SKILL_DIR: dirname(path),
    CLAUDE_PROJECT_DIR: config.project.root,
    CLAUDE_SESSION_ID: session.conversation.id,
  });
  const commands = [...body.matchAll(SHELL)].map((match) => ({ match, command: match[1] ?? match[2] ?? '' }));
  const effects = commands.map(({ command }) => `on /${name}, run ${command}`);
  const mayRun = own || commands.length === 0 || (await config.trusts({ path, content, effects }));

  let text = '';
  let copied = 0;
  for (const { match, command } of commands) {
    text += values.fill(body.slice(copied, match.index));
    text += mayRun
      ? await outputOf(command, values, invocation)
      : `[not run: \`${values.fill(command)}\`. Run it yourself if you need it.]`;
    copied = match.index + match[0].length;
  }
  text += values.fill(body.slice(copied));
  const place = isSkill ? ` Its relative paths start at ${dirname(path)}.` : '';
  const files = await mentioned(`${values.fill(body)}\n${args}`, { path, own }, config.workdir, policy);
  const message = [`The user's /${name} stands for what follows.${place}`, text + values.rest, ...files].join('\n\n');
  return {
    show,
    send: [
      { type: 'text', text: `/${name} ${args}`.trim() },
      { type: 'text', source: 'command', text: message },
    ],
  };
}

async function outputOf(command: string, values: Arguments, { session, signal }: Invocation): Promise<string> {
  const { config } = session.agent;
  const { script, env } = values.fillCommand(command);
  try {
    const { code, stdout, stderr } = await runProgram('bash', ['-c', script], {
      cwd: config.workdir,
      env: { ...(await config.variables()), ...env },
      timeoutS: SHELL_TIMEOUT_S,
      signal,
    });
    const output = clipMiddle((stdout + stderr).trimEnd(), MAX_INSERTED_LENGTH);
    return code === 0 ? output || '(no output)' : `${output}\n[\`${command}\` exited with ${code}]`;
  } catch (error) {
    throwIfAborted(signal);
    throw new TernoError('invalid_input', `\`${command}\` failed, so nothing was sent: ${messageOf(error)}.`);
  }
}

async function mentioned(text: string, from: Source, workdir: string, policy: ImportPolicy): Promise<string[]> {
  const paths = await importsOf(text, from, workdir, policy);
  if (paths.length > MAX_FILES) policy.warn(`Only the first ${MAX_FILES} files that it names are included.`);
  return Promise.all(
    paths.slice(0, MAX_FILES).map(async (path) => {
      const name = shortPath(workdir, path);
      const start = await readStart(path, MAX_INSERTED_LENGTH).catch(() => undefined);
      if (!start) return `[${name} is not included: read it if you need it.]`;
      const cut = start.text.length > MAX_INSERTED_LENGTH ? [`[The rest is in ${name}.]`] : [];
      return [`The file ${name}:`, ...start.notes, headOf(start.text, MAX_INSERTED_LENGTH), ...cut].join('\n');
    }),
  );
}
