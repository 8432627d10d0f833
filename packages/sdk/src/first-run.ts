import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { messageOf } from '@terno/internal/text';
import { type Answer, type Prompter, type Question, TernoError } from '@terno/protocol';
import { readConfigFile } from './config/files.js';
import type { Config } from './config/load-config.js';
import { VENDOR_VARIABLES } from './config/settings.js';
import { createModel, isDefaultModel, localFolders } from './model.js';
import { listModels, type ModelServer } from './model-list.js';

const NO_MODEL =
  'There is no model to talk to. Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or pass --base-url and --model. For the embedded model (a download of 2.5 GB), pass --provider local. On a terminal, `terno chat` helps with each.';
const OLLAMA = 'http://localhost:11434/v1';
const VENDORS = { 'An Anthropic key': 'anthropic', 'An OpenAI key': 'openai' } as const;
const SERVER = 'A server on this computer or network (Ollama, LM Studio, llama.cpp, vLLM)';

export interface SetUpModelOptions {
  /** With none, a model that nobody chose is refused and not downloaded. */
  prompter?: Prompter;
  signal?: AbortSignal;
  onNotice?(message: string): void;
}

type Ask = (question: Question) => Promise<Answer>;
type Chosen = ModelServer & { model?: string };

/**
 * On a first run, offers a key, a local server or the embedded model. It does nothing if a model is ready.
 * True if it saved a choice in the user's settings: load the configuration again then.
 */
export async function setUpModel(
  config: Config,
  { prompter, signal, onNotice }: SetUpModelOptions = {},
): Promise<boolean> {
  const { provider, model } = config.settings;
  if (provider !== 'local') return false;
  // Throws if the real trouble is a key in a file that is not trusted.
  await createModel(config);
  const { hasModel, hasRuntime, installRuntime } = await import('@terno/llm-local');
  const folders = localFolders(config);
  const agreed = model !== undefined || !isDefaultModel(config) || hasModel(folders);
  const installed = hasRuntime('model', folders);
  if (agreed && (installed || !prompter)) return false;
  if (!prompter) throw new TernoError('configuration', NO_MODEL);

  const ask: Ask = (question) => prompter.ask(question, { signal });
  const sizes = [
    !hasModel({ ...folders, model }) && 'the model (the default is 2.5 GB)',
    !installed && 'its runtime (up to 730 MB)',
  ];
  const embedded = `The small embedded model, for a first try: downloads ${sizes.filter(Boolean).join(' and ')}`;
  // With the embedded model named by a flag or a variable, a saved key would not be used.
  const others = isDefaultModel(config) ? [...Object.keys(VENDORS), SERVER] : [];
  const options = [...others, embedded, 'Not now'].map((label) => ({ label }));
  let question = 'No model is set up yet. What should Terno use?';
  for (;;) {
    const [choice = ''] = (await ask({ topic: 'setup', question, options })).selected;
    if (choice === embedded) break;
    if (!others.includes(choice)) throw new TernoError('configuration', NO_MODEL);
    try {
      const vendor = VENDORS[choice as keyof typeof VENDORS];
      const chosen = await (vendor ? askKey(config, vendor, ask, signal) : askServer(ask, signal));
      const path = await save(config, chosen);
      onNotice?.(`Saved in ${path}, which only you can read.`);
      return true;
    } catch (error) {
      if (!(error instanceof TernoError) || error.code === 'aborted') throw error;
      question = `${error.message} What should Terno use?`;
    }
  }
  if (!installed) {
    onNotice?.(`Installing node-llama-cpp in ${folders.runtimeDir}. This can take a few minutes.`);
    await installRuntime('model', { ...folders, signal });
  }
  return false;
}

async function askKey(
  config: Config,
  provider: 'anthropic' | 'openai',
  ask: Ask,
  signal?: AbortSignal,
): Promise<Chosen> {
  const { text = '' } = await ask({
    topic: 'key',
    question: 'Paste the key. It is not shown.',
    options: [],
    secret: true,
  });
  // As copied from a shell profile or a .env file.
  const apiKey = text
    .trim()
    .replace(/^(export\s+)?[A-Z_]+=/, '')
    .replace(/^(["'])(.*)\1$/, '$2');
  if (!/^[!-~]+$/.test(apiKey)) throw new TernoError('invalid_input', 'That is not a key.');
  if (provider === 'openai' && apiKey.startsWith('sk-ant-'))
    throw new TernoError('invalid_input', "That is Anthropic's key.");
  if (provider === 'anthropic' && apiKey.startsWith('sk-proj-'))
    throw new TernoError('invalid_input', "That is OpenAI's key.");
  const variable = VENDOR_VARIABLES[provider]?.baseURL ?? '';
  const baseURL = (await config.variables([variable]))[variable]?.trim() || undefined;
  await listModels({ provider, apiKey, baseURL }, signal);
  return { provider, apiKey };
}

async function askServer(ask: Ask, signal?: AbortSignal): Promise<Chosen> {
  const question = `What is its address? Enter alone takes Ollama's, ${OLLAMA}.\nLM Studio's is localhost:1234, llama.cpp's localhost:8080 and vLLM's localhost:8000.`;
  const typed = (await ask({ topic: 'address', question, options: [] })).text?.trim() || OLLAMA;
  const address = typed.includes('://') ? typed : `http://${typed}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new TernoError('invalid_input', `${typed} is not an address.`);
  const url = new URL(address);
  const server = {
    provider: 'openai-compatible',
    baseURL: url.pathname === '/' ? `${url.origin}/v1` : url.href,
  } as const;
  const names = await listModels(server, signal);
  if (names.length === 1) return { ...server, model: names[0] };
  const { selected, text } = await ask({
    topic: 'model',
    question:
      names.length > 0
        ? 'Which model? It must be able to call tools.'
        : `${server.baseURL} lists no model. Type the name of one, or nothing to go back.`,
    options: names.map((label) => ({ label })),
  });
  const model = selected[0] ?? text?.trim();
  if (!model) throw new TernoError('invalid_input', 'No model was chosen.');
  return { ...server, model };
}

/** Keeps the file's other settings and its comments. */
async function save({ home }: Config, chosen: Chosen): Promise<string> {
  const { applyEdits, modify } = await import('jsonc-parser');
  const path = join(home, 'settings.json');
  let text = (await readConfigFile(path))?.content ?? '';
  for (const [name, value] of Object.entries(chosen))
    text = applyEdits(text, modify(text, [name], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  try {
    await writeAtomic(await realpath(path).catch(() => path), `${text.trimEnd()}\n`, { mode: 0o600 });
  } catch (cause) {
    throw new TernoError('storage', `Can't write ${path}: ${messageOf(cause)}.`, { cause });
  }
  return path;
}
