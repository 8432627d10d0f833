import { TernoError } from '@terno/protocol';
import { httpStatusOf, isRevisionRefusal } from '../transport/failures.js';
import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SILENT_LOGGER,
  type TasksClientExtension,
} from '../transport/sdk.js';

const CLIENT = { name: 'terno', version: '0.1.0' };
const MAX_PROBE_MS = 3000;
export const NO_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * How a session begins. `modern` asks for revision 2026-07-28, and sends `initialize` if the server knows only earlier
 * ones. `probe` does the same but soon stops waiting, since some old servers never answer. `legacy` doesn't ask.
 */
export type Opening = 'probe' | 'modern' | 'legacy';

/** It doesn't declare roots: with them, the filesystem server would drop the folders that its user chose. */
export function newClient(
  opening: Opening,
  options: { startupTimeoutMs: number; canAsk: boolean; tasks: TasksClientExtension },
): Client {
  const timeoutMs = opening === 'probe' ? Math.min(MAX_PROBE_MS, options.startupTimeoutMs / 3) : NO_TIMEOUT_MS;
  const client = new Client(CLIENT, {
    capabilities: options.canAsk ? { elicitation: { form: {}, url: {} } } : {},
    versionNegotiation: { mode: opening === 'legacy' ? 'legacy' : 'auto', probe: { timeoutMs } },
    extensions: opening === 'legacy' ? [] : [options.tasks],
    logger: SILENT_LOGGER,
  });
  // Unchecked by the SDK, for which one odd tool would cost the whole list.
  for (const method of ['tools/list', 'prompts/list']) client.acceptResultType(method, 'complete');
  return client;
}

/** What to try on a fresh transport after `failed` ended in `error`, if another opening could do better. */
export function nextOpening(failed: Opening, error: unknown, exited: boolean): Opening | undefined {
  if (error instanceof TernoError) return undefined;
  // A new server that was slow to start missed the probe, and then refused `initialize`.
  if (isRevisionRefusal(error) || error instanceof ProtocolError) return 'modern';
  if (failed === 'legacy') return undefined;
  // Some old servers exit, or answer with anything but an MCP error, when a request comes before `initialize`.
  const probeFailed =
    error instanceof SdkError && [SdkErrorCode.EraNegotiationFailed, SdkErrorCode.RequestTimeout].includes(error.code);
  return exited || probeFailed || [401, 403].includes(httpStatusOf(error) ?? 0) ? 'legacy' : undefined;
}
