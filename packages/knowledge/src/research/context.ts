import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { decodeText } from '@terno/internal/files/decode-text';
import { proxiedFetch } from '@terno/internal/network/proxy';
import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { saveContext } from '../base/pages.js';
import { plainWords } from '../base/plain-words.js';
import { fingerprintOf } from '../crawl/profile.js';
import { redact } from '../privacy/patterns.js';
import { NO_MODEL, type Outcome, plural, type Run } from './run.js';

const MAX_DOCUMENT_BYTES = 5_000_000;
const MAX_PARTS = 8;
const QUESTIONS = [
  'What does your organisation do, and what is this database for?',
  'Which questions should it answer, and which figures matter most?',
  'Which words or rules would a newcomer get wrong (such as what counts as an active customer)?',
];
const Distilled = z.object({
  brief: z.string(),
  glossary: z.array(z.object({ term: z.string(), meaning: z.string() })),
});
const INSTRUCTIONS = `You brief an analyst who is new to an organisation's database. From the material, write a brief of at most
150 words (what the organisation does, what it measures) and a glossary of its own terms and rules. Keep what still holds of
any earlier brief. Say only what the material says, and name no private person.`;

/** Asks once: an empty answer is remembered too. */
export async function interview(run: Run): Promise<Outcome> {
  const known = run.folder.context();
  if (known.isUsers('answers') || known.text('description')) return { status: 'unchanged', detail: 'see context.md' };
  if (run.options.documents?.length) return { status: 'skipped', detail: 'documents were given' };
  const answers: string[] = [];
  for (const question of QUESTIONS) {
    const answer = await run.ask({ question: `${question} (Leave it empty to skip.)`, options: [] });
    if (!answer) return { status: 'skipped', detail: 'nobody was there to ask' };
    const text = plainWords(answer.text ?? answer.selected.join(', '), 4000);
    if (text) answers.push(`**${question}** ${text}`);
    const file = run.folder.context();
    file.setByUser('answers', answers.join('\n\n'));
    await saveContext(file);
  }
  return { status: 'done', detail: plural(answers.length, 'answer') };
}

export async function distil(run: Run): Promise<Outcome> {
  const { model, folder, options } = run;
  if (!model) return NO_MODEL;
  const known = folder.context();
  const documents = await Promise.all((options.documents ?? []).map((source) => readDocument(source, run)));
  const material = [known.text('answers'), ...documents].filter(Boolean).join('\n\n');
  const [answers, given] = [fingerprintOf(known.text('answers')), fingerprintOf(documents)];
  // Documents that were given once need not be given again.
  const isCurrent = documents.length > 0 ? known.basis === `${answers}-${given}` : known.basis?.startsWith(answers);
  if (isCurrent) return { status: 'unchanged', detail: 'see context.md' };
  if (!material) return { status: 'skipped', detail: 'no answers or documents were given' };

  const size = Math.floor(model.room * 0.7);
  if (material.length > size * MAX_PARTS)
    run.warnings.add(`Only the first ${size * MAX_PARTS} characters of the documents were read.`);
  let [brief, glossary] = [known.text('description'), known.text('glossary')];
  for (let start = 0; start < Math.min(material.length, size * MAX_PARTS); start += size) {
    const earlier =
      brief || glossary ? `Earlier brief:\n${headOf(`${brief}\n${glossary}`, model.room - size)}\n\n` : '';
    const distilled = await model.ask(
      INSTRUCTIONS,
      `${earlier}Material:\n${material.slice(start, start + size)}`,
      Distilled,
    );
    brief = plainWords(distilled.brief, 2000);
    glossary = distilled.glossary
      .slice(0, 200)
      .map(({ term, meaning }) => `- ${plainWords(`${term}: ${meaning}`)}`)
      .join('\n');
  }
  const file = folder.context();
  file.generate('description', brief);
  file.generate('glossary', glossary);
  file.basis = `${answers}-${given}`;
  await saveContext(file);
  return { status: 'done', detail: `a brief and ${plural(glossary ? glossary.split('\n').length : 0, 'term')}` };
}

async function readDocument(source: string, run: Run): Promise<string> {
  const isUrl = /^https?:\/\//i.test(source);
  try {
    const bytes = isUrl ? await download(source, run) : await readLocal(resolve(run.options.workdir ?? '.', source));
    const text = decodeText(bytes);
    if (text.includes('\0') || text.startsWith('%PDF'))
      throw new Error('it is not text. Save it as text, Markdown or HTML');
    if (!/\.html?$/i.test(source) && !/^\s*<(!doctype|html|head|body)/i.test(text)) return redact(text);
    const { convert } = await import('html-to-text');
    const selectors = [
      { selector: 'a', options: { ignoreHref: true } },
      ...['img', 'nav'].map((selector) => ({ selector, format: 'skip' })),
    ];
    return redact(convert(text, { wordwrap: false, selectors, limits: { maxDepth: 200 } }));
  } catch (cause) {
    const shown = isUrl ? source.replace(/\/\/[^/]*@/, '//').replace(/\?.*/, '') : source;
    throw new TernoError(
      'invalid_input',
      `Can't read the document ${shown}: ${messageOf(cause).replaceAll(source, shown)}.`,
    );
  }
}

async function readLocal(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > MAX_DOCUMENT_BYTES) throw new Error('it is not a file of at most 5 MB');
  return readFile(path);
}

async function download(url: string, { limits }: Run): Promise<Uint8Array> {
  const signals = [AbortSignal.timeout(limits.timeoutMs), ...(limits.signal ? [limits.signal] : [])];
  const response = await proxiedFetch(url, { signal: AbortSignal.any(signals) });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES) throw new Error('it is larger than 5 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
