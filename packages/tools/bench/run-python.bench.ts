// A warm `run_python` call against starting a fresh python3. Docker is measured on a private engine, as in the tests.
import { strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { type PluginContext, type SandboxFactory, TernoError, type ToolContext } from '@terno/protocol';
import bubblewrapSandbox from '@terno/sandbox-bubblewrap';
import dockerSandbox from '@terno/sandbox-docker';
import localSandbox from '@terno/sandbox-local';
import { lacksDocker, startDocker } from '../../../test/support/docker.js';
import { python } from '../dist/index.js';

const rounds = 40;
const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
// The interpreter itself, and later with -S: a version manager's shim, or installed packages, would flatter us.
const interpreter = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure(name: string, factory: SandboxFactory, options: Record<string, string>): Promise<void> {
  const started = performance.now();
  const plugin = python({ sandbox: () => factory(options, { workdir: '.' }) });
  const { tools = [], close } = await plugin.setup({} as PluginContext);
  const setUp = performance.now() - started;
  const context = { signal: new AbortController().signal } as ToolContext;
  const call = async (): Promise<void> => {
    const reply = await tools[0]?.execute({ code: 'print(1 + 1)' }, context);
    strictEqual(JSON.stringify(reply), '{"content":[{"type":"text","text":"2"}],"isError":false}');
  };
  try {
    const first = await timed(call);
    const [warm, fresh]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      fresh.push(await timed(() => execFileSync(interpreter, ['-I', '-S', '-c', 'print(1 + 1)'])));
      for (let repeat = 0; repeat < 5; repeat++) warm.push(await timed(call));
    }
    const ratio = median(warm) / median(fresh);
    console.log(
      `${name.padEnd(10)} set-up ${setUp.toFixed(0)} ms, first call ${first.toFixed(0)} ms, warm ${median(warm).toFixed(2)} ms,`,
      `fresh python3 ${median(fresh).toFixed(1)} ms: ratio ${ratio.toFixed(3)}`,
    );
  } finally {
    await close?.();
  }
}

function skip(error: unknown): void {
  if (!(error instanceof TernoError) || error.code !== 'sandbox_unavailable') throw error;
  console.log(`Skipped: ${error.message}`);
}

// Loads the plugin's own code, so that "set-up" is the sandbox's probe.
await python({ sandbox: undefined }).setup({} as PluginContext);
await measure('local', localSandbox, { python: interpreter }).catch(skip);
await measure('bubblewrap', bubblewrapSandbox, {}).catch(skip);
if (!lacksDocker()) {
  const { host, image, stop } = await startDocker();
  await measure('docker', dockerSandbox, { host, image }).finally(stop);
}
