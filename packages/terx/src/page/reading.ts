import { normalize, renderedText } from '../text.js';
import { contentOf } from './fields.js';
import { headingOf } from './names.js';
import { withRoles } from './roles.js';

export const TABLE = `table,${withRoles('table grid treegrid')}`;
const LIST = `ul,ol,${withRoles('list')}`;
const CELL = `td,th,${withRoles('cell gridcell rowheader columnheader')}`;

/** What a `read` gives: a table's or list's rows as JSON, and else the element's value or text. */
export function outputOf(element: Element): string | undefined {
  if (element.matches(TABLE)) {
    const rows = rowsOf(element);
    return rows && JSON.stringify(rows);
  }
  if (!element.matches(LIST)) return contentOf(element);
  const items = Array.from(element.children).filter((each) => each.checkVisibility());
  return JSON.stringify(items.map((each) => normalize(renderedText(each))));
}

/** Undefined for a table that says that it has more rows than it has drawn. */
function rowsOf(table: Element): (Record<string, string> | string[])[] | undefined {
  const own = (selector: string, parent: Element, holder: string): Element[] =>
    Array.from(parent.querySelectorAll(selector)).filter(
      (each) => each.parentElement?.closest(holder) === parent && each.checkVisibility(),
    );
  const byNumber =
    (name: string) =>
    (a: Element, b: Element): number =>
      Number(a.getAttribute(name)) - Number(b.getAttribute(name));
  const lines = new Map<unknown, Element[]>();
  // A grid may draw a row in several pieces, and in any order.
  for (const row of own('tr,[role=row]', table, TABLE).sort(byNumber('aria-rowindex'))) {
    const key = row.getAttribute('aria-rowindex') ?? row;
    lines.set(key, [...(lines.get(key) ?? []), ...own(CELL, row, 'tr,[role=row]')].sort(byNumber('aria-colindex')));
  }
  if (Number(table.getAttribute('aria-rowcount')) > lines.size) return undefined;
  const rows = [...lines.values()].filter((cells) => cells.length > 0);
  const isHeading = (cells: Element[]): boolean =>
    cells.every((cell) => cell.matches('thead *,th,[role=columnheader]'));
  const names = rows
    .filter(isHeading)
    .map((cells) => cells.map(headingOf))
    .findLast((each) => each.some(Boolean));
  const keys = names?.map((name, index) =>
    name && names.indexOf(name) === index ? name : `${name} ${index + 1}`.trim(),
  );
  return rows
    .filter((cells) => !isHeading(cells))
    .map((cells) => {
      const values = cells.map(cellTextOf);
      return keys?.length === values.length
        ? Object.fromEntries(keys.map((key, index) => [key, values[index] as string]))
        : values;
    });
}

function cellTextOf(cell: Element): string {
  const field = cell.querySelector('input:not([type=hidden],[type=password]),select,textarea');
  const text = field instanceof HTMLSelectElement ? '' : normalize(renderedText(cell));
  return text || (field ? contentOf(field) : (cell.querySelector('img')?.alt ?? ''));
}

/** What a script would get of an element: an attribute, or else its value or text. */
export function valueIn(element: Element, attribute: string | undefined): string {
  if (!attribute) return contentOf(element);
  if (attribute === 'disabled') return element.matches(':disabled,[aria-disabled=true]') ? attribute : '';
  // One that is there with no value, as `hidden` is, differs from one that is not.
  return element.getAttribute(attribute) || (element.hasAttribute(attribute) ? attribute : '');
}
