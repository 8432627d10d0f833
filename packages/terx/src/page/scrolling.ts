import { nextFrame } from './aim.js';
import { OPTION } from './roles.js';
import { ROW } from './rows.js';
import type { Tree } from './tree.js';

const OVERLAP = 0.8;

export type Scope = 'options' | 'rows' | 'all';

/** Scrolls each list on by one view, or with `fromTop` back to its start, and lets the page draw. Returns whether any moved. */
export async function scrollLists(tree: Tree, scope: Scope, fromTop: boolean): Promise<boolean> {
  const content = { options: OPTION, rows: `${ROW},[style*=absolute],[style*=translate]`, all: undefined }[scope];
  const boxes = tree.query('div,ul,ol,section,main,article,tbody,pre,textarea').filter((each) => {
    if (each.clientHeight === 0 || each.scrollHeight <= each.clientHeight + 1) return false;
    // A list that draws its own scroll bar hides the browser's.
    const scrolls = scope === 'options' ? /auto|scroll|hidden/ : /auto|scroll/;
    return scrolls.test(getComputedStyle(each).overflowY) && (!content || each.querySelector(content) !== null);
  });
  const moved = [...boxes, ...(scope === 'all' && document.scrollingElement ? [document.scrollingElement] : [])].filter(
    (box) => {
      const before = box.scrollTop;
      box.scrollTo({ top: fromTop ? 0 : before + box.clientHeight * OVERLAP, behavior: 'instant' });
      return box.scrollTop !== before;
    },
  );
  for (let frames = 0; moved.length > 0 && frames < 3; frames++) await nextFrame();
  return moved.length > 0;
}
