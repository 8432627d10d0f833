type Child = Node | string | false | undefined;

function fill<Target extends Element>(
  target: Target,
  attributes: Record<string, string | number>,
  children: Child[],
): Target {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  for (const child of children) if (child) target.append(child);
  return target;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export const addressOf = (table: string): string => `#table=${encodeURIComponent(table)}`;
export const linkTo = (table: string): HTMLElement => html('a', { href: addressOf(table) }, table);
export const groupAddressOf = (name: string): string => `#group=${encodeURIComponent(name)}`;

export type Cell = Node | string;

export const count = (value: number): string => value.toLocaleString('en-US');
export const badge = (text: string, kind = ''): HTMLElement => html('span', { class: `badge ${kind}` }, text);
export const section = (title: string, parts: Node[]): Node[] =>
  parts.length > 0 ? [html('h2', {}, title), ...parts] : [];

export function grid(headings: string[], rows: Cell[][]): Node[] {
  const line = (tag: 'th' | 'td', cells: Cell[]): HTMLElement =>
    html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)));
  const table = html(
    'table',
    {},
    html('thead', {}, line('th', headings)),
    html('tbody', {}, ...rows.map((row) => line('td', row))),
  );
  return rows.length > 0 ? [html('div', { class: 'scroll' }, table)] : [];
}
