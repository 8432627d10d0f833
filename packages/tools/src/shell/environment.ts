import { isSecretName } from '@terno/internal/secrets/names';

const PROVIDERS =
  'ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|OPENROUTER|GEMINI|GOOGLE|GROQ|MISTRAL|DEEPSEEK|TOGETHER|FIREWORKS|XAI|COHERE|CEREBRAS|PERPLEXITY|VOYAGE|OLLAMA|BRAVE';
/** Others of a provider's secrets, such as Google Cloud's, are for the user's own programs. */
const PROVIDER_KEY = new RegExp(`^(${PROVIDERS})_(\\w+_)?(API_KEY|ADMIN_KEY|O?AUTH_TOKEN|CUSTOM_HEADERS)$`, 'i');
const OWN = /^TER(NO|X)_/i;
/** These may hold a key, whatever the rest of the name says. */
const OWN_SECRET = /_(DATABASE_URL|HEADERS|LLM_FALLBACK|LLM_EXTRA_BODY)$/i;

function isWithheld(name: string): boolean {
  return PROVIDER_KEY.test(name) || (OWN.test(name) && (isSecretName(name) || OWN_SECRET.test(name)));
}

/** Nothing may wait for a person: no editor, pager or password prompt. */
export const UNATTENDED: Readonly<Record<string, string>> = {
  EDITOR: 'true',
  VISUAL: 'true',
  GIT_EDITOR: 'true',
  GIT_SEQUENCE_EDITOR: 'true',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_TERMINAL_PROMPT: '0',
  TERM: 'dumb',
  PYTHONUNBUFFERED: '1',
};

/** This process's environment without the keys that pay for the agent, or Terno's and Terx's own secrets. What the caller adds is passed as it is. */
export function commandEnvironment(added: Record<string, string> = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !isWithheld(name));
  return { ...Object.fromEntries(inherited), ...UNATTENDED, ...added };
}
