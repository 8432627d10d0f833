import { join } from 'node:path';
import { Agent } from '@terno/core';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { type AttachmentsOptions, attachments } from '@terno/tools';
import { type Files, scratch } from './workbench.js';

/** What a model is shown of these files. */
export async function attach(
  files: Files,
  {
    task = 'Look',
    provider = 'scripted',
    paths = Object.keys(files),
    ...options
  }: Partial<AttachmentsOptions> & { task?: string; provider?: string; paths?: string[] } = {},
) {
  const workdir = scratch(files);
  const dir = options.dir ?? join(workdir, '.store');
  const plugin = attachments({ workdir, dir, ...options });
  await using agent = new Agent({ llm: scriptedModel(['ok'], { contextWindow: 12_000, provider }), plugins: [plugin] });
  const { trace, state } = await agent.run(task, { attachments: paths });
  const [message] = trace;
  const text = message ? textOf(message) : '';
  return { dir, state, text, parts: message?.content ?? [], id: /id="(\w+)"/.exec(text)?.[1] };
}
