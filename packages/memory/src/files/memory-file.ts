import { decodeText } from '@terno/internal/files/decode-text';
import { formatFrontMatter, parseFrontMatter } from '@terno/internal/formats/front-matter';
import { headOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { fileEvidence } from '../inputs.js';
import { MEMORY_TYPES, type Memory } from '../memory-store.js';

const FORMAT = 1;

/** What a memory's file says. */
export type MemoryRecord = Omit<Memory, 'path' | 'changedFiles' | 'learnedAt'> & { learnedAt?: string };

const optionalText = z.string().trim().min(1).optional().catch(undefined);
const optionalType = z.string().trim().toLowerCase().pipe(z.enum(MEMORY_TYPES)).optional().catch(undefined);
const anyFields = z.record(z.string(), z.unknown()).catch({});

/** People edit these files, so a field that makes no sense is ignored and the memory is kept. */
const frontMatter = z.object({
  name: optionalText,
  description: z.string().optional().catch(undefined),
  type: optionalType,
  metadata: anyFields.pipe(
    z.object({
      format: z.coerce.number().catch(FORMAT),
      type: optionalType,
      learned_at: z.string().pipe(z.coerce.date()).optional().catch(undefined),
      source: optionalText,
      files: z.array(fileEvidence.optional().catch(undefined)).catch([]),
    }),
  ),
});

export function parseMemoryFile(file: string, bytes: Uint8Array): MemoryRecord {
  const text = decodeText(bytes);
  if (text.includes('\0')) throw new TernoError('invalid_input', 'It is not text. Save it as UTF-8.');
  if (text.trim() === '') throw new TernoError('invalid_input', 'It is empty. Write something in it, or delete it.');
  const { fields, body } = parseFrontMatter(text);
  const { name, description, type, metadata } = frontMatter.parse(fields);
  if (metadata.format > FORMAT) {
    throw new TernoError(
      'unsupported_version',
      `It has format ${metadata.format}; this release reads up to ${FORMAT}. Upgrade Terno.`,
    );
  }
  return {
    name: (name ?? file.slice(0, -'.md'.length)).normalize('NFC'),
    type: metadata.type ?? type ?? 'project',
    description: description ?? headOf(body.split('\n', 1)[0]?.replace(/^#+\s*/, '') ?? '', 200),
    body,
    learnedAt: metadata.learned_at?.toISOString(),
    source: metadata.source,
    files: metadata.files.filter((evidence) => evidence !== undefined),
  };
}

/** Fields that someone added to the `previous` version are kept. */
export function formatMemoryFile(record: MemoryRecord, previous?: Uint8Array): string {
  const kept = previous ? parseFrontMatter(decodeText(previous)).fields : {};
  const metadata = {
    ...anyFields.parse(kept.metadata),
    type: record.type,
    format: FORMAT,
    learned_at: record.learnedAt,
    source: record.source,
    files: record.files.length > 0 ? record.files : undefined,
  };
  return formatFrontMatter({
    fields: { ...kept, name: record.name, description: record.description, type: undefined, metadata },
    body: record.body.replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd'),
  });
}

export function sameContent(a: MemoryRecord, b: MemoryRecord): boolean {
  return a.type === b.type && a.description === b.description && a.body === b.body;
}
