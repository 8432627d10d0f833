import type { FormatCallback, SelectorDefinition } from 'html-to-text';

const MAX_DEPTH = 200;
const SKIPPED = [
  'head',
  'script',
  'style',
  'template',
  'svg',
  'img',
  'nav',
  'footer',
  'select',
  '[hidden]',
  '[role=navigation]',
];

/** A page's main text, with its headings, lists, tables and links, and without its scripts and navigation. */
export async function htmlToText(html: string, base?: URL): Promise<string> {
  const { convert } = await import('html-to-text');
  const heading: FormatCallback = (element, walk, builder) => {
    builder.openBlock({ leadingLineBreaks: 2 });
    builder.addInline(`${'#'.repeat(Number(element.name?.[1]))} `);
    walk(element.children, builder);
    builder.closeBlock({ trailingLineBreaks: 2 });
  };
  const link: FormatCallback = (element, walk, builder) => {
    const href: string = element.attribs?.href ?? '#';
    const target = !href.startsWith('#') && URL.canParse(href, base) ? new URL(href, base) : undefined;
    walk(element.children, builder);
    if (target?.protocol.startsWith('http')) builder.addInline(` [${target.href}]`);
  };
  const cell: FormatCallback = (element, walk, builder) => {
    walk(element.children, builder);
    builder.addInline(' | ');
  };
  const selectors: SelectorDefinition[] = [
    ...SKIPPED.map((selector) => ({ selector, format: 'skip' })),
    ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: 'markedHeading' })),
    ...['tr', 'dt', 'dd'].map((selector) => ({
      selector,
      format: 'block',
      options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
    })),
    ...['td', 'th'].map((selector) => ({ selector, format: 'cell' })),
    { selector: 'a', format: 'link' },
  ];
  const textOf = (root: string, returnDomByDefault: boolean): string =>
    convert(html, {
      baseElements: { selectors: [root], returnDomByDefault },
      formatters: { markedHeading: heading, link, cell },
      limits: { maxDepth: MAX_DEPTH },
      selectors,
      wordwrap: false,
    }).trim();
  return (/<main[\s>]/i.test(html) && textOf('main', false)) || textOf('body', true);
}
