import { normalize, renderedText } from '../text.js';
import type { Target } from '../workflow/target.js';
import type { Obstacle, RowState } from './messages.js';
import { isRecordLike, rowOf } from './rows.js';
import type { Tree } from './tree.js';

const MAX_COUNTED = 200;
const MAX_ELEMENTS = 300;
const STATE_ATTRIBUTE = /status|state|disabled|selected|active|locked/;

/** Where an element's row stands in its list, and what a selector could ask of it. Rows are counted only so far. */
export function rowStateOf(tree: Tree, element: Element): RowState | undefined {
  const row = rowOf(tree, element);
  if (!row) return undefined;
  const count = (way: 'previousElementSibling' | 'nextElementSibling'): number => {
    let rows = 0;
    for (let each = row[way]; each && rows < MAX_COUNTED; each = each[way]) if (isRecordLike(each, row)) rows++;
    return rows;
  };
  const marks = [row, ...row.querySelectorAll('*')]
    .slice(0, MAX_ELEMENTS)
    .flatMap((each) => [
      ...Array.from(each.classList, (name) => `.${name}`),
      ...Array.from(each.attributes).flatMap(({ name, value }) =>
        STATE_ATTRIBUTE.test(name) ? `[${name}=${value}]` : [],
      ),
    ]);
  return {
    before: count('previousElementSibling'),
    after: count('nextElementSibling'),
    marks: [...new Set(marks)],
    text: normalize(renderedText(row)).slice(0, 2000).toLowerCase(),
  };
}

/** How an element's row differs from what the recorded script chose it by, if it does. */
export function wrongRow(tree: Tree, element: Element, { page }: Target): Obstacle | undefined {
  const wanted = page?.row;
  if (!wanted) return undefined;
  const {
    marks = [],
    text = '',
    ...place
  } = rowStateOf(tree, element) ?? ({ before: 0, after: 0 } as Partial<RowState>);
  const side = (['before', 'after'] as const).find(
    (each) => wanted[each] !== undefined && wanted[each] !== place[each],
  );
  if (side)
    return {
      code: 'premise_changed',
      detail: `had ${wanted[side]} rows ${side} it when recorded, and now has ${place[side]}. The script went by its place in the list. Pass the text that names its row in "variables"`,
    };
  const missing = wanted.has?.find((each) => !marks.includes(each));
  const extra = wanted.lacks?.find((each) => marks.includes(each) || text.includes(normalize(each).toLowerCase()));
  if ((missing ?? extra) === undefined) return undefined;
  return {
    code: 'premise_changed',
    detail: `is in a row that ${missing ? 'lacks' : 'has'} "${missing ?? extra}", so the recorded script would not have taken it. Run it with mode "record"`,
  };
}
