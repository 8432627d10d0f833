import type { Tree } from './tree.js';

const EVENTS = ['pointerdown', 'click', 'keydown', 'input', 'change', 'submit'];

/** `input` is a real mouse or keyboard; `change` is anything that a script could have done. */
export type Sighting = 'input' | 'change';

/** Reports what happens in the document while a cold run is being recorded. Returns a function that stops. */
export function watchPage(tree: Tree, report: (sighting: Sighting) => void): () => void {
  const listener = (event: Event): void => {
    // The browser marks as trusted what follows from a script's `click()` too, and a `change` may come late.
    const real =
      event.isTrusted && (event.type === 'pointerdown' || event.type === 'keydown' || event instanceof InputEvent);
    report(real ? 'input' : 'change');
  };
  for (const type of EVENTS) addEventListener(type, listener, true);
  tree.onChange = () => report('change');
  return () => {
    for (const type of EVENTS) removeEventListener(type, listener, true);
    tree.onChange = undefined;
  };
}

/** A number that changes with what a script can write without leaving a trace: fields, storage and cookies. */
export function silentState(tree: Tree): number {
  const fields = (tree.query('input,textarea,select') as HTMLInputElement[]).map((each) => [each.value, each.checked]);
  let stored = '';
  try {
    stored = JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]);
  } catch {
    // A sandboxed document has no storage.
  }
  const state = JSON.stringify(fields) + stored;
  let hash = 0;
  for (let index = 0; index < state.length; index++) hash = (Math.imul(hash, 31) + state.charCodeAt(index)) | 0;
  return hash;
}
