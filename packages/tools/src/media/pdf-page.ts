/** The parts of PDF.js's records that are used here. */
export interface TextItem {
  str: string;
  hasEOL: boolean;
  width: number;
  /** Its last two numbers are where the text starts. */
  transform: number[];
}

export interface Annotation {
  subtype: string;
  rect: [number, number, number, number];
  hidden?: boolean;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  checkBox?: boolean;
  radioButton?: boolean;
  pushButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  contentsObj?: { str: string };
  overlaidText?: string;
}

/** A page's text, with each form field and comment beside the text that it is nearest to. */
export function pageText(items: readonly TextItem[], annotations: readonly Annotation[]): string {
  const after = new Map<TextItem | undefined, string>();
  for (const annotation of annotations) {
    const text = annotation.subtype === 'Widget' ? fieldText(annotation) : commentText(annotation);
    if (!text) continue;
    const item = nearest(items, annotation.rect);
    after.set(item, `${after.get(item) ?? ''} ${text}`);
  }
  const text = items.map((item) => `${item.str}${after.get(item) ?? ''}${item.hasEOL ? '\n' : ''}`).join('');
  return `${text}${after.get(undefined) ?? ''}`.trim();
}

function fieldText(field: Annotation): string {
  if (field.pushButton) return '';
  const values = [field.fieldValue ?? []].flat();
  const own = field.checkBox ? field.exportValue : field.buttonValue;
  const shown = values.map((value) => field.options?.find((each) => each.exportValue === value)?.displayValue ?? value);
  const ticked = values.some((value) => value !== 'Off' && value === (own ?? value));
  const value = field.checkBox || field.radioButton ? (ticked ? '☒' : '☐') : shown.join(', ') || '(empty)';
  const name = `${field.alternativeText || field.fieldName || ''}${field.radioButton ? ` = ${own}` : ''}`;
  return `[${field.hidden ? 'hidden ' : ''}field ${name}: ${value}]`;
}

function commentText({ subtype, contentsObj, overlaidText }: Annotation): string {
  if (subtype === 'Link' || subtype === 'Popup') return '';
  const comment = contentsObj?.str ? `[${subtype === 'FreeText' ? 'added text' : 'comment'}: ${contentsObj.str}]` : '';
  if (subtype === 'StrikeOut') return `[struck out${overlaidText ? `: ${overlaidText}` : ''}]${comment}`;
  return comment || (subtype === 'Ink' || subtype === 'Stamp' ? '[a drawing or stamp, left out]' : '');
}

/** A label on the same line counts as nearer than one above or below. */
function nearest(items: readonly TextItem[], [left, bottom, right, top]: Annotation['rect']): TextItem | undefined {
  let best: TextItem | undefined;
  let shortest = Infinity;
  for (const item of items) {
    const [x = 0, y = 0] = item.transform.slice(-2);
    const distance = Math.max(0, left - x - item.width, x - right) + 20 * Math.max(0, bottom - y, y - top);
    if (distance < shortest && item.str.trim() !== '') [best, shortest] = [item, distance];
  }
  return best;
}
