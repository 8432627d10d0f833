import { shellQuote } from '@terno/internal/text';
import { type NoticeLevel, type Prompter, TernoError } from '@terno/protocol';
import type { Config, CreateAgentOptions, LoadConfigOptions, Provider, TernoAgent } from '@terno/sdk';
import type { Flags } from './flags.js';
import { printNotice } from './output/print.js';
import { drawProgress } from './output/progress.js';
import type { Dialog } from './prompts/dialog.js';
import { lineDialog } from './prompts/line-dialog.js';
import { prompterOf } from './prompts/question.js';
import { askTrust } from './prompts/trust.js';
import { askUnisolated } from './prompts/unisolated.js';

/** What each command gets. */
export interface CommandContext {
  readonly flags: Flags;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  /** Whether a person can be asked. */
  readonly interactive: boolean;
  /** How a person is asked. Absent with no terminal; the chat puts its own here. */
  dialog: Dialog | undefined;
  /** Asks through `dialog`. */
  readonly prompter: Prompter | undefined;
  /** One line on stderr. `-q` hides all but warnings. */
  notice(message: string, level?: NoticeLevel): void;
  /** The configuration with the flags applied, loaded once. */
  config(): Promise<Config>;
  /** Has the next `config()` read the files again. */
  forgetConfig(): void;
  /** `createAgent` with the flags applied. The caller closes it. */
  createAgent(options?: CreateAgentOptions): Promise<TernoAgent>;
}

export function createContext(
  flags: Flags,
  signal: AbortSignal,
  {
    cwd,
    interactive = Boolean(process.stdin.isTTY && process.stderr.isTTY),
  }: { cwd?: string; interactive?: boolean } = {},
): CommandContext {
  let loaded: Promise<Config> | undefined;
  const dialog: Dialog = (prompt, stop = signal) => (context.dialog ?? lineDialog)(prompt, stop);
  const trust: LoadConfigOptions['trust'] = flags.trust || (interactive && ((request) => askTrust(dialog, request)));
  const context: CommandContext = {
    flags,
    signal,
    interactive,
    dialog: interactive ? lineDialog : undefined,
    prompter: interactive ? prompterOf(dialog) : undefined,
    notice(message, level = 'info') {
      if (!flags.quiet || level === 'warning') printNotice(message, level);
    },
    config() {
      loaded ??= import('@terno/sdk').then((sdk) =>
        sdk.loadConfig({ ...settingsOf(flags), cwd, trust, onNotice: context.notice }),
      );
      return loaded;
    },
    forgetConfig() {
      loaded = undefined;
    },
    async createAgent(options = {}) {
      const [{ createAgent }, config] = await Promise.all([import('@terno/sdk'), context.config()]);
      const agent = await createAgent({
        config,
        onNotice: context.notice,
        onProgress: flags.quiet ? undefined : drawProgress,
        prompter: context.prompter,
        sandbox: interactive ? { confirmUnisolated: (reasons) => askUnisolated(dialog, reasons) } : undefined,
        ...options,
        permissions: { ...permissionsOf(flags, await modeOf(flags, config)), ...options.permissions },
      });
      const { plan } = agent.features;
      if (plan && flags.plan) plan.endsIn = await modeOf(flags, config);
      return agent;
    },
  };
  return context;
}

export function settingsOf(flags: Flags): LoadConfigOptions {
  const sandboxOptions = flags.sandboxOption?.map((pair) => {
    const at = pair.indexOf('=');
    if (at < 1) throw new TernoError('configuration', `--sandbox-option takes KEY=VALUE, not "${pair}".`);
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  return {
    // `loadConfig` parses and checks these three.
    maxCostUsd: flags.maxCost as number | undefined,
    maxOutputTokens: flags.maxOutputTokens as number | undefined,
    provider: flags.provider as Provider | undefined,
    model: flags.model,
    baseURL: flags.baseUrl,
    effort: flags.effort,
    fallback: flags.fallback,
    browserEnabled: flags.browser,
    databaseUrl: flags.databaseUrl,
    memoryEnabled: flags.memory ? undefined : false,
    sandbox: flags.sandbox,
    sandboxOptions: sandboxOptions && Object.fromEntries(sandboxOptions),
  };
}

/** The mode outside plan mode. */
async function modeOf({ auto, yes }: Flags, config: Config): Promise<'ask' | 'auto' | 'allow'> {
  if (auto && yes)
    throw new TernoError('invalid_input', 'Give either --auto, which confines commands, or --yes, which does not.');
  if (auto || yes) return auto ? 'auto' : 'allow';
  const { SavedGrants } = await import('@terno/sdk');
  return (await new SavedGrants(config).read()).auto ? 'auto' : 'ask';
}

function permissionsOf(
  { allow, ask, deny, plan }: Flags,
  mode: 'ask' | 'auto' | 'allow',
): CreateAgentOptions['permissions'] {
  const quoted = (rule: string): string => `--allow ${shellQuote(rule)}`;
  return {
    allow,
    ask,
    deny,
    mode: plan ? 'plan' : mode,
    hint: (rules) =>
      `To allow it, run again with --yes${rules.length > 0 ? `, or with ${rules.map(quoted).join(' ')}` : ''}.`,
  };
}
