import { mkdtempSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelFile } from '../../packages/llm-local/src/model-file.js';
import { findProgram, freePort, runProgram, serve } from './database-server.js';
import { lacks } from './services.js';

const installed = (name: string) => [join(homedir(), '.cache/terno', name, 'bin')];
const ollama = findProgram('ollama', installed('ollama'));
const llamaServer = findProgram('llama-server', installed('llama.cpp'));
const HOW = 'Put it on PATH, or run: bash .ci/setup/model-servers.sh';

/** ChatML with tools, which the model's own template lacks. */
const TEMPLATE = `<|im_start|>system
{{ .System }}{{ range .Tools }}
{{ .Function }}{{ end }}<|im_end|>
{{ range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ .Content }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
`;

/** These two are for `describe.skipIf`. */
export const lacksOllama = () => lacks('Ollama', ollama, HOW);
export const lacksLlamaCpp = () => lacks("llama.cpp's server", llamaServer, HOW);

/** The smallest chat model that both servers run, downloaded and converted on first use. */
export function tinyModel(): Promise<string> {
  return modelFile('HuggingFaceTB/SmolLM2-135M-Instruct', { options: {}, signal: new AbortController().signal });
}

async function ping(url: string) {
  if (!(await fetch(url)).ok) throw new Error('Not ready.');
}

/** A private Ollama on one thread, with the model under the name `tiny`. */
export async function startOllama(window: number) {
  const folder = mkdtempSync(join(tmpdir(), 'terno-ollama-'));
  const host = `127.0.0.1:${await freePort()}`;
  const env = { HOME: folder, OLLAMA_HOST: host, OLLAMA_CONTEXT_LENGTH: String(window), OLLAMA_NO_CLOUD: '1' };
  writeFileSync(
    join(folder, 'Modelfile'),
    `FROM ${await tinyModel()}\nPARAMETER num_thread 1\nTEMPLATE """${TEMPLATE}"""\n`,
  );
  const options = { cwd: folder, env };
  const stop = await serve({
    program: ollama,
    args: ['serve'],
    options,
    folder,
    stopSignal: 'SIGTERM',
    ping: () => ping(`http://${host}`),
  });
  await runProgram(ollama, ['create', 'tiny'], options);
  return { origin: `http://${host}`, stop };
}

/** A private llama.cpp server on one thread. */
export async function startLlamaCpp(window: number) {
  const model = await tinyModel();
  const folder = mkdtempSync(join(tmpdir(), 'terno-llama-'));
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const stop = await serve({
    program: llamaServer,
    args: [
      '--model',
      model,
      '--host',
      '127.0.0.1',
      '--port',
      port,
      '--ctx-size',
      String(window),
      '--parallel',
      '1',
      '--threads',
      '1',
    ],
    options: { cwd: folder, env: { HOME: folder } },
    folder,
    stopSignal: 'SIGKILL',
    ping: () => ping(`${origin}/health`),
  });
  return { origin, stop };
}
