import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { PluginContext, Schema, ToolContext, ToolReply } from '@terno/protocol';
import { type CodingToolsOptions, codingTools } from '@terno/tools';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

export function scratch(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'terno-tools-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The plugin on a scratch folder, called as an agent calls it: validate, preview, execute. */
export async function workbench(files: Files = {}, options: Partial<CodingToolsOptions> = {}) {
  const workdir = options.workdir ?? scratch(files);
  const notices: string[] = [];
  const notice = (message: string) => void notices.push(message);
  const context = { llm: { limits: { contextWindow: 8000 } }, notice } as unknown as PluginContext;
  const plugin = await codingTools({ ...options, workdir }).setup(context);
  onTestFinished(() => plugin.close?.());

  const prepare = async (name: string, raw: object, scope: Partial<ToolContext> = {}) => {
    const tool = plugin.tools?.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`No tool ${name}`);
    const parsed = await (tool.input as Schema)['~standard'].validate(raw);
    if (parsed.issues) throw new Error(`Invalid: ${parsed.issues[0]?.message}`);
    const identity = { conversationId: 'chat', runId: 'turn', agent: 'main', depth: 0, callId: 'call' };
    const full = { ...identity, signal: new AbortController().signal, notice, progress() {}, addUsage() {}, ...scope };
    const preview = await tool.preview?.(parsed.value, full);
    return { preview, execute: () => tool.execute(parsed.value, { ...full, preview }) };
  };
  const call = async (name: string, raw: object, scope?: Partial<ToolContext>) => {
    const output = await (await prepare(name, raw, scope)).execute();
    return (typeof output === 'string' ? { content: output } : output) as ToolReply;
  };
  return {
    workdir,
    notices,
    plugin,
    prepare,
    call,
    text: async (name: string, raw: object) => (await call(name, raw)).content as string,
    path: (name: string) => join(workdir, name),
    read: (name: string, encoding: BufferEncoding = 'utf8') => readFileSync(join(workdir, name), encoding),
  };
}

/** A PDF with one line of text on each page. */
export function pdfWith(pages: string[]): Buffer {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages.flatMap((text, index) => {
      const stream = `BT /F1 12 Tf 20 100 Td (${text}) Tj ET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Resources<</Font<</F1 3 0 R>>>>/Contents ${5 + 2 * index} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  return pdfFrom(objects);
}

function pdfFrom(objects: string[]): Buffer {
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`);
}

/** A PDF of one page. `font` and each annotation are the entries of its dictionary. */
export function pdfOf(
  stream: string,
  { font = '/Subtype/Type1/BaseFont/Helvetica', annotations = [] as string[] },
): Buffer {
  const references = annotations.map((_, index) => `${5 + index} 0 R`).join(' ');
  return pdfFrom([
    `<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[${references}]>>>>`,
    '<</Type/Pages/Count 1/Kids[3 0 R]>>',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Resources<</Font<</F1<</Type/Font${font}>>>>>>/Contents 4 0 R/Annots[${references}]>>`,
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    ...annotations.map((entries) => `<</Type/Annot${entries}>>`),
  ]);
}
