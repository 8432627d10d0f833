import { decodeText, encodingNotes, encodingOf, iconv } from '@terno/internal/files/decode-text';
import { fitImage, imageTypeOf } from '@terno/internal/model/image';
import { headOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { isBinary } from '../files/encoding.js';
import { isPdf, pdfPages } from '../media/pdf.js';
import type { Download } from './download.js';
import { htmlToText } from './readable.js';

const MAX_REPLY_LENGTH = 30_000;
const MAX_ERROR_LENGTH = 2000;

export function webFetchTool(allowPrivateNetwork: boolean): Tool {
  return defineTool({
    name: 'web_fetch',
    description: 'Fetch a URL and return it as readable text.',
    input: z.object({
      url: z.string().max(8000),
      offset: z.int().min(0).optional().describe('Characters to skip'),
    }),
    idempotent: true,
    concurrent: true,
    preview(call) {
      const url = parseUrl(call.url).href;
      return { access: [{ type: 'url', url }], display: { type: 'text', text: url } };
    },
    async execute({ url, offset = 0 }, { signal }) {
      const { download } = await import('./download.js');
      const page = await download(parseUrl(url), { allowPrivateNetwork, signal });
      if ('movedTo' in page) return `This redirects to another site. To follow it, fetch: ${page.movedTo.href}`;
      if (page.status >= 400) {
        const detail = await textOf(page, MAX_ERROR_LENGTH, signal).catch(() => '');
        return { content: `HTTP ${page.status}\n${headOf(detail, MAX_ERROR_LENGTH)}`.trim(), isError: true };
      }
      if (imageTypeOf(page.body)) return { content: [(await fitImage(page.body, page.url.href)).part] };

      const text = await textOf(page, offset + MAX_REPLY_LENGTH, signal);
      const shown = headOf(text.slice(offset), MAX_REPLY_LENGTH).toWellFormed();
      const end = offset + shown.length;
      if (end < text.length) return `${shown}\n[There is more. Continue with offset=${end}.]`;
      if (page.truncated) return `${shown}\n[Only the first 10 MiB were downloaded.]`;
      return (
        shown || (text ? `The text ends at offset ${text.length}.` : 'The page has no text. It may need JavaScript.')
      );
    },
  });
}

function parseUrl(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new TernoError('invalid_input', 'Give a whole URL that starts with https:// or http://.');
}

/** The text, or at least more than `needed` characters of it. */
async function textOf({ url, body, contentType }: Download, needed: number, signal: AbortSignal): Promise<string> {
  if (isPdf(body, url.pathname)) {
    let text = '';
    for await (const page of pdfPages(body, url.href, { signal })) {
      text += `${page.note}[Page ${page.number} of ${page.total}]\n${page.text}\n\n`;
      if (text.length > needed) break;
    }
    return text;
  }
  if (isBinary(body)) {
    const type = contentType || 'no type given';
    throw new TernoError('invalid_input', `This is a binary file (${type}). Download it with a command instead.`);
  }
  const start = body.toString('latin1', 0, 2048);
  const html = contentType ? /html/i.test(contentType) : /^\s*<(!doctype html|html)/i.test(start);
  const declared = /charset=["']?([\w-]+)/i.exec(html ? `${contentType} ${start}` : contentType)?.[1];
  const encoding = encodingOf(body, declared && webEncoding(declared));
  const text = decodeText(body, encoding);
  return [...encodingNotes(encoding), html ? await htmlToText(text, url) : text].join('\n');
}

/** What a label means on the web, where `iso-8859-1` is Windows-1252. Undefined for a label that names nothing. */
function webEncoding(label: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(label);
    return encoding === 'utf-8' || iconv().encodingExists(encoding) ? encoding : undefined;
  } catch {
    return undefined;
  }
}
