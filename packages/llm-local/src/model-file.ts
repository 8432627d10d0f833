import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { TernoError } from '@terno/protocol';
import { CONVERTED, cachedPath, download, type FetchContext, isHubName } from './hub/download.js';
import type { SharedOptions } from './options.js';

/** The path of the GGUF file that a model's name stands for, fetched if need be. */
export async function modelFile(model: string, context: FetchContext): Promise<string> {
  if (statSync(model, { throwIfNoEntry: false })?.isFile()) return resolve(model);
  const [owner, name, ...rest] = isHubName(model) ? model.split('/') : [];
  const isGguf = model.toLowerCase().endsWith('.gguf');
  if (isGguf && rest.length > 0) return download(`${owner}/${name}`, rest.join('/'), context);
  if (!isGguf && owner && rest.length === 0)
    return (await import('./convert/convert.js')).downloadAndConvert(model, context);
  throw new TernoError(
    'model_not_found',
    `There is no model file at ${resolve(model)}. Set the model to the path of a GGUF file, or to one on the hub: owner/repository/file.gguf.`,
  );
}

/** Whether `modelFile` would need no download. */
export function isOnDisk(model: string, options: SharedOptions): boolean {
  const cached = isHubName(model)
    ? [cachedPath(model, model.toLowerCase().endsWith('.gguf') ? '' : CONVERTED, options)]
    : [];
  return [model, ...cached].some((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}
