import { spawnSync } from 'node:child_process';
import { createAgent } from 'terno';

await using agent = await createAgent({
  permissions: { allow: ['write_file(./src/**)', 'bash(npm test)'] },
  maxIterations: 30,
  hooks: {
    beforeFinish() {
      const { status, stdout, stderr } = spawnSync('npm', ['test'], { encoding: 'utf8' });
      if (status !== 0)
        return { decision: 'retry', reason: `The tests still fail:\n${(stdout + stderr).slice(-2000)}` };
    },
  },
});
const run = await agent.run('Make `npm test` pass. Change only files in src.');
if (run.stopReason !== 'done') await agent.undo(run.state.id);
console.log(run.stopMessage ?? run.answer);
