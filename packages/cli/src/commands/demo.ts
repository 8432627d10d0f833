import { randomInt } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent, createModel } from '@terno/sdk';
import { codingTools } from '@terno/tools';
import type { CommandContext } from '../context.js';
import { EXIT, exitCodeOfStop } from '../exit-code.js';
import { printError } from '../output/print.js';
import { drawProgress } from '../output/progress.js';
import { Reporter } from '../output/reporter.js';
import { ensureModel } from '../prompts/first-run.js';

const TASK = 'What is the door code in note.txt?';

/** The model has to read a file to answer, since the answer is drawn at random. */
export async function demo(context: CommandContext): Promise<number> {
  const { notice, signal, flags } = context;
  // A script that runs the demo with no key has asked for the embedded model.
  if (context.interactive) await ensureModel(context);
  const llm = await createModel(await context.config(), { onProgress: flags.quiet ? undefined : drawProgress });
  const workdir = await mkdtemp(join(tmpdir(), 'terno-demo-'));
  const reporter = new Reporter(context);
  const agent = new Agent({
    llm,
    plugins: [codingTools({ workdir, tools: ['read_file'] })],
    maxSubagentDepth: 0,
    maxIterations: 4,
    hooks: {
      preToolUse: ({ preview }) =>
        preview.access?.every((access) => access.type === 'read' && access.path.endsWith(join(workdir, 'note.txt')))
          ? { decision: 'allow' }
          : { decision: 'deny', reason: 'Only note.txt may be read.' },
    },
    onEvent: (event) => reporter.show(event),
  });
  try {
    const code = String(randomInt(10_000, 100_000));
    await writeFile(join(workdir, 'note.txt'), `Meeting room: Orion\nDoor code: ${code}\n`);
    notice(
      `Model: ${llm.model} (${llm.provider})\nA temporary note.txt holds a code that was drawn just now.\n> ${TASK}`,
    );
    const result = await agent.run(TASK, { signal });
    reporter.finish({ result });
    reporter.summarize({ result }, agent);
    if (result.stopReason !== 'done') return exitCodeOfStop(result.stopReason);
    if (!result.answer.includes(code)) {
      printError(`The code is ${code}, so ${llm.model} got it wrong. Try another with --model.`);
      return EXIT.failed;
    }
    notice('That is the right code. Next, run `terno chat` in a project of yours.');
    return EXIT.done;
  } finally {
    await agent.close();
    await llm.close?.();
    await rm(workdir, { recursive: true, force: true });
  }
}
