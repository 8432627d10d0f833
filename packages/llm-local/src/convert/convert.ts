import { existsSync } from 'node:fs';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { ZodError } from 'zod';
import { CONVERTED, cachedPath, download, type FetchContext } from '../hub/download.js';
import { writeOnce } from '../hub/partial-file.js';
import { encodeHeader, encodeRows, type MetadataValue, paddingAfter } from './gguf.js';
import { readSafetensors } from './safetensors.js';
import { configSchema, interleaveHeads, metadataOf, templateSchema, tensorName, tokenizerSchema } from './smollm.js';

const WEIGHTS = 'model.safetensors';
const HEADS_PER_READ = 16;

/** The path of a GGUF file made from a repository's original weights, which are deleted afterwards. */
export async function downloadAndConvert(repository: string, context: FetchContext): Promise<string> {
  const { options, signal } = context;
  const target = cachedPath(repository, CONVERTED, options);
  if (existsSync(target)) return target;
  const readJson = async (file: string): Promise<unknown> =>
    JSON.parse(await readFile(await download(repository, file, context), 'utf8'));
  try {
    // The small files come first, so that a model of another family is refused before its weights are fetched.
    const config = configSchema.parse(await readJson('config.json'));
    const tokenizer = tokenizerSchema.parse(await readJson('tokenizer.json'));
    const template = templateSchema.parse(await readJson('tokenizer_config.json')).chat_template;
    const source = await download(repository, WEIGHTS, context);
    const report = (doneBytes: number, totalBytes: number): void => {
      throwIfAborted(signal);
      options.onProgress?.({ stage: 'convert', model: repository, file: WEIGHTS, doneBytes, totalBytes });
    };
    const layout = {
      metadata: metadataOf(config, tokenizer, template),
      headRows: config.hidden_size / config.num_attention_heads,
    };
    await writeOnce(target, { version: 'converting', signal }, (path) => convert(source, path, layout, report));
    await rm(source, { force: true });
    return target;
  } catch (cause) {
    if (cause instanceof TernoError) throw cause;
    if ((cause as NodeJS.ErrnoException).syscall) {
      throw new TernoError(
        'storage',
        `Can't write ${target}: ${messageOf(cause)}. Free some space, or set another \`cacheDir\`.`,
        { cause },
      );
    }
    const reason = cause instanceof ZodError ? 'it is not of the SmolLM2 family' : messageOf(cause);
    throw new TernoError(
      'configuration',
      `Can't convert ${repository}: ${reason}. Name a GGUF file instead, as owner/repository/file.gguf.`,
      { cause },
    );
  }
}

async function convert(
  sourcePath: string,
  targetPath: string,
  layout: { metadata: Record<string, MetadataValue>; headRows: number },
  report: (doneBytes: number, totalBytes: number) => void,
): Promise<void> {
  const source = await open(sourcePath);
  try {
    const tensors = (await readSafetensors(source)).map((tensor) => ({ ...tensor, name: tensorName(tensor.name) }));
    const totalBytes = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);
    const step = layout.headRows * HEADS_PER_READ;
    async function* pieces(): AsyncGenerator<Uint8Array> {
      yield encodeHeader(layout.metadata, tensors);
      let doneBytes = 0;
      for (const tensor of tensors) {
        const rotary = /\.attn_[qk]\./.test(tensor.name);
        for (let row = 0; row < tensor.rows; row += step) {
          const values = await tensor.readRows(row, Math.min(step, tensor.rows - row));
          yield encodeRows(tensor, rotary ? interleaveHeads(values, tensor.columns, layout.headRows) : values);
        }
        yield paddingAfter(tensor);
        doneBytes += tensor.bytes;
        report(doneBytes, totalBytes);
      }
    }
    await writeFile(targetPath, pieces());
  } finally {
    await source.close();
  }
}
