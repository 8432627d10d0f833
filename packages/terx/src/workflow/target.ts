import { z } from 'zod';

export const text = z.string().max(10_000);
const path = text.regex(/^\/([^/:]+:\d+\/?)*$/, 'must be a path such as "/td:2/a:1"').optional();
/** The fixed parts of a name. Any text may stand between two of them. */
export const nameParts = z.array(text).min(2).max(8).optional();

export const MAX_MARKS = 16;

/** Texts, classes and states, as `.late` and `[data-status=open]`. */
const itemFilter = z.strictObject({
  has: z.array(text).max(MAX_MARKS).optional(),
  lacks: z.array(text).max(MAX_MARKS).optional(),
});

export type ItemFilter = z.infer<typeof itemFilter>;

/** How many items of its list stand before or after it. */
export const rank = z.strictObject({ before: z.int().min(0).optional(), after: z.int().min(0).optional() });

export type Rank = z.infer<typeof rank>;

/** What a script chose a row by, besides the texts of its anchor. With `counting`, only such rows count for its rank. */
const heldRow = z.strictObject({ ...rank.shape, ...itemFilter.shape, counting: itemFilter.optional() });

export type HeldRow = z.infer<typeof heldRow>;

export const targetSchema = z.strictObject({
  role: z.string().regex(/^[A-Za-z-]{1,40}$/, 'must be an ARIA role, such as "button"'),
  name: text,
  /** In place of `name`, for one that holds some of its record's text. */
  nameParts,
  /** The number in brackets that ends the name is a count, and may differ. */
  anyCount: z.boolean().optional(),
  /** The text that names its row or card, and where that text stands: in a table column, or else a slot of the record. */
  within: text.optional(),
  column: text.optional(),
  slot: path,
  /** The heading of its list. */
  list: text.optional(),
  /** Its row or option must be the only one: the result of a search. */
  onlyResult: z.boolean().optional(),
  /** Second signals, for an element with no name. `key` is its `name` attribute or its id. */
  testId: text.optional(),
  caption: text.optional(),
  key: text.optional(),
  icon: text.optional(),
  className: text.optional(),
  /** The class of the box around it. */
  boxClass: text.optional(),
  /** Its place in its row, or among the boxes of one field. */
  position: path,
  dialog: z.boolean().optional(),
  /** The title of its frame; absent in the top document. */
  frame: text.optional(),
  /** The page was scrolled before it was used, so a replay scrolls while it is not ready. */
  scrolled: z.boolean().optional(),
  /** Texts seen in its row, card or dialog. They choose among twins when `selects`, and otherwise only verify. */
  anchor: z
    .strictObject({
      texts: z.array(z.strictObject({ text, column: text.optional(), slot: path })).max(16),
      selects: z.boolean(),
    })
    .optional(),
  /** What must hold of its surroundings. `*` is any path segment or text, and `…` is a heading's open end. */
  page: z
    .strictObject({
      path: text.optional(),
      headings: z.array(text).max(16).optional(),
      after: z.array(text).max(16).optional(),
      submits: text.optional(),
      row: heldRow.optional(),
      /** Its place among the nearest elements of its kind. */
      peers: heldRow.optional(),
      /** The form that it sends. A control with no `value` must still hold what the run put in it. */
      form: z
        .array(z.strictObject({ name: text, value: text.optional() }))
        .max(100)
        .optional(),
    })
    .optional(),
});

export type Target = z.infer<typeof targetSchema>;

export function describeTarget(target: Target): string {
  const { role, name, within, anchor, testId, caption, key, onlyResult } = target;
  const label = target.nameParts?.join('…') ?? (name || caption || testId || key);
  const row = within ?? anchor?.texts.map((each) => each.text).join(', ');
  // A cell with no name has the cell before it as its caption, which may be the one that names the row.
  return `${role}${label && (name || label !== row) ? ` "${label}"` : ''}${row ? ` beside "${row}"` : ''}${onlyResult ? ' of the only result' : ''}`;
}
