// A real model, running in this process with no key, reads a real file and answers from it.
// `--model NAME` tries another model, or a GGUF file of yours.
import { randomInt } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Agent } from '@terno/core';
import { local, type ModelProgress } from '@terno/llm-local';
import { type AgentEvent, TernoError, textOf } from '@terno/protocol';
import { codingTools } from '@terno/tools';

const SMALL_MODEL = 'HuggingFaceTB/SmolLM2-360M-Instruct';
const BAR_WIDTH = 30;
let drawn = '';

function drawProgress({ stage, doneBytes, totalBytes = 0 }: ModelProgress): void {
  if (totalBytes < 10_000_000) return;
  // A log gets a line for each fifth; a terminal gets one line that moves.
  const steps = process.stdout.isTTY ? 100 : 5;
  const share = Math.floor((doneBytes / totalBytes) * steps) / steps;
  const bar = `  ${stage.padEnd(8)} [${'#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH)}] ${Math.round(share * 100)}%`;
  if (bar !== drawn) process.stdout.write(process.stdout.isTTY && share < 1 ? `${bar}\r` : `${bar}\n`);
  drawn = bar;
}

function show(event: AgentEvent): void {
  if (event.type === 'notice') console.log(event.message);
  if (event.type === 'tool_call') console.log(`  calls  ${event.call.name} ${JSON.stringify(event.call.input)}`);
  if (event.type === 'tool_result') console.log(`  reads  ${textOf(event.result).trim().replace(/\s+/g, ' ')}`);
}

const { values } = parseArgs({ options: { model: { type: 'string' } }, strict: false });
const model = typeof values.model === 'string' ? values.model : SMALL_MODEL;
const workdir = await mkdtemp(join(tmpdir(), 'terno-demo-'));
const code = String(randomInt(10_000, 100_000));
const task = 'What is the door code in note.txt?';

try {
  await writeFile(join(workdir, 'note.txt'), `Meeting room: Orion\nDoor code: ${code}\n`);
  console.log(
    `Model: ${model}, in this process.\nnote.txt holds a code drawn just now, so it can't be guessed.\n\n> ${task}`,
  );

  await using llm = local({ model, onProgress: drawProgress });
  await using agent = new Agent({
    llm,
    plugins: [codingTools({ workdir, tools: ['read_file'] })],
    maxSubagentDepth: 0,
    maxIterations: 4,
    onEvent: show,
  });
  const { answer, usage } = await agent.run(task);

  console.log(`  says   ${answer}\n`);
  if (answer.includes(code)) {
    console.log(
      `Correct. ${usage.inputTokens} tokens were evaluated, and ${usage.cacheReadTokens} reused between steps.`,
    );
  } else {
    console.log(`Wrong: the code is ${code}. Small models make mistakes; docs/local-model.md lists better ones.`);
    process.exitCode = 1;
  }
} catch (error) {
  if (!(error instanceof TernoError)) throw error;
  console.error(
    `\n${error.message}\nThis demo needs a real model. To use one that you have: pnpm demo agent --model /path/to/model.gguf`,
  );
  process.exitCode = 1;
} finally {
  await rm(workdir, { recursive: true });
}
