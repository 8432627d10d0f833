import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { predictSweBench } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { expect, test } from 'vitest';
import { cleanEnv, scratch } from '../support/cli.js';
import { missing, run } from './support.js';

const READ = `
import json
from swebench.harness.utils import get_predictions_from_file, load_swebench_dataset
print(json.dumps({
  "ids": [each["instance_id"] for each in load_swebench_dataset("instances.jsonl")],
  "predictions": get_predictions_from_file("out/predictions.jsonl", "instances.jsonl", "test"),
}))`;

/** A repository with a bug and, in a later commit, its fix; and what a model that runs `command` predicts for it. */
async function predicted(command: string) {
  const cwd = scratch({
    'repos/acme/calc/calc.py': 'def add(a, b):\n    return a - b\n',
    'repos/acme/calc/old.txt': 'unused\n',
    'repos/acme/calc/latin.txt': Buffer.from('caf\xe9\n', 'latin1'),
  });
  const clone = join(cwd, 'repos/acme/calc');
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: clone, stdio: 'pipe' })
      .toString()
      .trim();
  git('init');
  git('add', '.');
  git('commit', '-m', 'Start');
  const commit = git('rev-parse', 'HEAD');
  git('commit', '--allow-empty', '-m', 'THE-LATER-FIX');
  const instance = {
    instance_id: 'acme__calc-1',
    repo: 'acme/calc',
    base_commit: commit,
    problem_statement: 'add(1, 2) gives -1.',
    patch: 'THE-GOLD-PATCH',
    hints_text: 'THE-HINT',
  };
  writeFileSync(join(cwd, 'instances.jsonl'), `${JSON.stringify(instance)}\n`);
  const llm = scriptedModel([{ calls: [{ name: 'bash', input: { command } }] }, 'Fixed.'], { model: 'scripted' });
  const options = {
    instances: join(cwd, 'instances.jsonl'),
    repos: join(cwd, 'repos'),
    outDir: join(cwd, 'out'),
    agent: { llm, workdir: cwd, env: cleanEnv(cwd), permissions: { mode: 'allow' as const } },
  };
  const [result] = (await predictSweBench(options)).results;
  expect(result).toMatchObject({ status: 'unchecked', stopReason: 'done' });
  /** As the harness does. */
  const apply = (patch = result.output) => {
    writeFileSync(join(cwd, 'patch.diff'), patch);
    git('apply', '--verbose', join(cwd, 'patch.diff'));
  };
  return { cwd, clone, git, apply, options, sent: JSON.stringify(llm.requests) };
}

test.skipIf(missing)('the harness reads a prediction, whose patch fixes the bug', { timeout: 300_000 }, async () => {
  const { cwd, clone, apply } = await predicted("sed -i 's/a - b/a + b/' calc.py");
  const { ids, predictions } = JSON.parse(await run('python', ['-c', READ], cwd));
  expect(predictions).toEqual([
    { instance_id: ids[0], model_name_or_path: 'terno/scripted', model_patch: expect.any(String) },
  ]);
  apply(predictions[0].model_patch);
  expect(await run('python', ['-Bc', 'import calc; print(calc.add(1, 2))'], clone)).toBe('3\n');
});

test('a patch has new, deleted and committed files, and no leftovers', async () => {
  const { git, apply } = await predicted(
    'git rm -q old.txt && git -c user.name=t -c user.email=t@example.com commit -qm x && echo 1 >new.py && mkdir __pycache__ && echo 1 >__pycache__/x.pyc',
  );
  apply();
  expect(git('status', '--porcelain', '--ignored').split('\n')).toEqual(['D old.txt', '?? new.py']);
});

test('a patch keeps bytes that are not UTF-8', async () => {
  const { clone, apply } = await predicted('echo more >>latin.txt');
  apply();
  expect(readFileSync(join(clone, 'latin.txt'), 'latin1')).toBe('caf\xe9\nmore\n');
});

test('the model sees the issue, but no later commit, gold patch or hint', async () => {
  const { sent } = await predicted('git log --all --format=subject:%s');
  expect(sent).toContain('add(1, 2) gives -1.');
  expect(sent).toContain('subject:Start');
  expect(sent).not.toMatch(/THE-(LATER|GOLD|HINT)/);
});

test('a missing clone is named before anything runs', async () => {
  const { cwd, clone, options } = await predicted('true');
  renameSync(clone, `${clone}-moved`);
  const outDir = join(cwd, 'other');
  await expect(predictSweBench({ ...options, outDir })).rejects.toThrow('acme__calc-1 needs a clone of acme/calc');
  expect(existsSync(outDir)).toBe(false);
});
