import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside, realTarget } from '@terno/internal/files/real-path';
import { messageOf } from '@terno/internal/text';
import { sandboxFor } from '@terno/internal/users/sandbox-for';
import type {
  KnowledgeBase,
  KnowledgeOptions,
  KnowledgePluginOptions,
  ResearchOptions,
  ResearchReport,
} from '@terno/knowledge';
import { type LLMClient, type Plugin, TernoError } from '@terno/protocol';
import { cappedModel } from '../capped-model.js';
import { EXPORT_COMMAND } from '../commands/export.js';
import type { Config } from '../config/load-config.js';
import type { Findings } from '../doctor.js';
import { createEmbedder } from '../embedder.js';
import { detectorFor, maskedModel } from '../masking.js';
import { createModel, isDefaultModel } from '../model.js';
import { priceTable } from '../prices.js';
import { sharedEmbedder } from './embedding.js';
import type { Assembly, Feature } from './feature.js';

export type KnowledgeFeatureOptions = Pick<
  KnowledgeOptions,
  'dir' | 'dialect' | 'maxRows' | 'timeoutMs' | 'maskPersonalData' | 'keyFile'
> &
  Pick<KnowledgePluginOptions, 'exportDir' | 'learn' | 'resultsShown'>;

export interface ProjectResearchOptions extends Omit<ResearchOptions, 'llm' | 'embedder' | 'workdir'> {
  /** In place of the configured one; `false` does without. */
  llm?: LLMClient | false;
  embedder?: ResearchOptions['embedder'] | false;
}

type Location = Pick<KnowledgeOptions, 'databaseUrl' | 'dialect' | 'dir'>;

function locate(config: Config, given: Location): Location & { dir: string; workdir: string } {
  const { settings, project } = config;
  const workdir = given.databaseUrl ? config.workdir : config.folderOf('databaseUrl');
  const databaseUrl = given.databaseUrl ?? settings.databaseUrl;
  if (!databaseUrl && !given.dialect) {
    throw new TernoError(
      'configuration',
      'No database is set. Pass --database-url, or set TERNO_DATABASE_URL, as in sqlite:///./shop.db.',
    );
  }
  return { databaseUrl, workdir, dir: given.dir ?? settings.knowledgeDir ?? join(project.stateDir, 'knowledge') };
}

/** The embedded model, when it is in use only for want of a key, is too slow and too weak to document a database. */
function hasResearchModel(config: Config): boolean {
  return !isDefaultModel(config);
}

/** Opens the knowledge base that an agent with this configuration would use. The caller closes it. */
export async function openProjectKnowledge(
  config: Config,
  options: Omit<KnowledgeOptions, 'workdir'> = {},
): Promise<KnowledgeBase> {
  const maskPersonalData = options.maskPersonalData ?? config.settings.maskPersonalData;
  const keyFile = options.keyFile ?? join(config.home, 'token.key');
  const { openKnowledge } = await import('@terno/knowledge');
  return openKnowledge({ ...options, ...locate(config, options), maskPersonalData, keyFile });
}

/** Researches the configured database, with the configured model and embedder if there are any. */
export async function researchProject(config: Config, options: ProjectResearchOptions = {}): Promise<ResearchReport> {
  const location = locate(config, options);
  const { deepResearch } = await import('@terno/knowledge');
  const model = options.llm === undefined && hasResearchModel(config) ? await createModel(config) : undefined;
  const embedder = options.embedder === undefined ? await createEmbedder(config) : undefined;
  try {
    const { prices, maxCostUsd } = config.settings;
    const given = options.llm || model;
    const llm = given && (await cappedModel(given, { prices, priceTable: priceTable(config) }, maxCostUsd));
    return await deepResearch({
      ...options,
      ...location,
      llm: llm && maskedModel(llm, detectorFor(config)),
      embedder: options.embedder || embedder,
      maxTokens: options.maxTokens ?? config.settings.maxTokens,
      idleTimeoutMs: options.idleTimeoutMs ?? config.settings.idleTimeoutMs,
    });
  } finally {
    await Promise.all([model?.close?.(), embedder?.close?.()]);
  }
}

/** Research with an agent's own model, embedder and prompter. It stops when the agent closes. */
export async function researchFor(assembly: Assembly, given: ProjectResearchOptions): Promise<ResearchReport> {
  const { config, options, llm, onClose } = assembly;
  const { dir, dialect, timeoutMs } = options.knowledge || {};
  const closing = new AbortController();
  const research = sharedEmbedder(assembly).then((embedder) =>
    researchProject(config, {
      dir,
      dialect,
      timeoutMs,
      prompter: options.prompter,
      llm: options.llm || hasResearchModel(config) ? llm : false,
      embedder: embedder ?? false,
      ...given,
      signal: AbortSignal.any(given.signal ? [given.signal, closing.signal] : [closing.signal]),
    }),
  );
  onClose(() => {
    closing.abort();
    return research.catch(() => {});
  });
  return research;
}

export const knowledgeFeature: Feature = { name: 'database', setup, check, commands: [EXPORT_COMMAND] };

async function setup(assembly: Assembly): Promise<Plugin[]> {
  const { config, options, features, notice, onClose } = assembly;
  if (options.knowledge === false || !(config.settings.databaseUrl || options.knowledge?.dialect)) return [];
  const {
    exportDir = join(config.project.stateDir, 'exports'),
    learn = true,
    resultsShown,
    ...given
  } = options.knowledge ?? {};
  const embedder = await sharedEmbedder(assembly);
  const onNotice = (message: string): void => notice(message, 'warning');
  const kb = await openProjectKnowledge(config, { ...given, embedder, onNotice }).catch((error: unknown) => {
    // A stale variable shouldn't stop tasks that need no database; a database that the code asked for must be there.
    if (options.databaseUrl || Object.keys(given).length > 0) throw error;
    onNotice(`The database tools are off. ${messageOf(error)}`);
  });
  if (!kb) return [];
  onClose(() => kb.close());
  features.knowledge = kb;
  const { sandbox } = features;
  const saveFile = async (
    name: string,
    data: Uint8Array,
    { signal, user }: { signal?: AbortSignal; user?: string },
  ): Promise<string> => {
    if (sandbox) await sandboxFor(sandbox, user).writeFile?.(`results/${name}`, data, { signal });
    return `results/${name}`;
  };
  const { databaseFiles, knowledge } = await import('@terno/knowledge');
  if (kb.masksPersonalData) {
    const { databaseUrl, workdir } = locate(config, given);
    const stored = !given.dialect && databaseUrl ? databaseFiles(databaseUrl, { workdir }) : undefined;
    const within = await realTarget(resolve(config.workdir, exportDir));
    const matches = (path: string): boolean => isInside(within, path) && path !== within;
    assembly.personalFiles.push({ within, matches, closed: true }, ...(stored ? [stored] : []));
  }
  return [
    knowledge({
      kb,
      saveFile: sandbox?.writeFile && saveFile,
      exportDir: resolve(config.workdir, exportDir),
      learn,
      resultsShown,
    }),
  ];
}

async function check(config: Config, signal?: AbortSignal): Promise<Findings> {
  const { databaseUrl } = config.settings;
  if (!databaseUrl) return [{ status: 'off', message: 'TERNO_DATABASE_URL is not set.' }];
  const dialect = await (await import('@terno/knowledge')).openDialect(databaseUrl, {
    workdir: config.folderOf('databaseUrl'),
  });
  try {
    const { tables } = await dialect.readCatalog({ signal });
    const message = `${dialect.name} (${dialect.syntax}), ${tables.length} tables and views`;
    if (existsSync(join(locate(config, {}).dir, 'knowledge.db'))) return [{ status: 'ok', message }];
    return [{ status: 'warning', message: `${message}, not yet researched`, fix: 'Run `terno deep_research`.' }];
  } finally {
    await dialect.close();
  }
}
