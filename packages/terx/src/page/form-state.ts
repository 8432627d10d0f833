import type { Target } from '../workflow/target.js';
import { wasTaken } from './entries.js';
import { contentOf, isChecked, kindOf } from './fields.js';
import { isFormatted } from './formatting.js';
import type { FormControl, FormState, Obstacle } from './messages.js';
import { labelOf } from './names.js';
import { DIALOG, roleOf, withRoles } from './roles.js';
import type { Tree } from './tree.js';
import { visibilityOf } from './visibility.js';

const CONTROLS = `input:not([type=hidden],[type=button],[type=submit],[type=reset],[type=image],[type=password]),select,textarea,${withRoles('checkbox switch radio')}`;
/** A table with column headings lists records, whose boxes are no settings of the form. */
const IN_RECORDS = ':is(table:has(thead,th + th),[role=grid],nav) *';
const MAX_CONTROLS = 100;
const MAX_SEEN = 2000;

/** What a button or Enter would hand to the page: the controls of its form, or else of its dialog or page. */
export function formStateOf(tree: Tree, element: Element): FormState {
  const { form, type } = element as HTMLButtonElement;
  const controls = [...controlsAround(tree, element)].map(([name, control]): FormControl => {
    const kind =
      control instanceof HTMLSelectElement
        ? 'list'
        : isChecked(control) === undefined
          ? 'text'
          : roleOf(control) === 'radio'
            ? 'radio'
            : 'box';
    return { name, kind, value: stateOf(control).slice(0, 10_000), preset: isPreset(control) };
  });
  return {
    controls,
    inForm: Boolean(form),
    submits: Boolean(form) && (type === 'submit' || kindOf(element) !== 'other'),
  };
}

/** The controls that a run has set, with what each held when it was read back. */
export class Entered {
  readonly #values = new Map<string, string>();
  readonly #radioGroups = new Set<string>();

  constructor(private readonly tree: Tree) {}

  note(control: Element): void {
    if (control.matches('[type=password]')) return;
    this.#values.set(labelOf(this.tree, control), stateOf(control));
    if (control.matches('input[type=radio]')) this.#radioGroups.add((control as HTMLInputElement).name);
  }

  /** How the form that an element sends differs from the recorded one, if it does. */
  difference(element: Element, { page }: Target): Obstacle | undefined {
    if (!page?.form) return undefined;
    const controls = controlsAround(this.tree, element);
    for (const { name, value } of page.form) {
      const control = controls.get(name);
      const entered = this.#values.get(name);
      if (!control) continue;
      const now = stateOf(control);
      const stands = (given: string): boolean =>
        now === given ||
        (now !== '' && isFormatted(given, now)) ||
        (kindOf(control) === 'text' && wasTaken(this.tree, given, now));
      if (value === undefined && entered !== undefined && !stands(entered))
        return { code: 'value_mismatch', detail: `was not used: the page undid what was entered in "${name}"` };
      const isOurs = entered !== undefined || this.#radioGroups.has((control as HTMLInputElement).name);
      if (value !== undefined && !isOurs && now !== value)
        return {
          code: 'form_changed',
          detail: `would send a form whose "${name}" is "${now}", and was "${value}" when recorded. Set it in a step`,
        };
    }
    return undefined;
  }
}

/** By name. Controls that share a name can't be told apart, and are left out. */
function controlsAround(tree: Tree, element: Element): Map<string, Element> {
  const scope = (element as HTMLButtonElement).form ?? tree.closest(element, `form,${DIALOG}`) ?? document.body;
  const controls = Array.from(scope.querySelectorAll(CONTROLS))
    .slice(0, MAX_SEEN)
    .filter((each) => !each.matches(IN_RECORDS) && visibilityOf(tree, each) !== 'hidden')
    .slice(0, MAX_CONTROLS)
    .map((each): [string, Element] => [labelOf(tree, each), each]);
  return new Map(controls.filter(([name]) => name !== '' && controls.filter(([other]) => other === name).length === 1));
}

function stateOf(control: Element): string {
  return String(isChecked(control) ?? contentOf(control));
}

/** Whether a list shows the option that it came with, and a field is empty. */
function isPreset(control: Element): boolean {
  if (!(control instanceof HTMLSelectElement)) return contentOf(control) === '';
  return (
    control.selectedIndex ===
    Math.max(
      0,
      Array.from(control.options).findIndex((each) => each.defaultSelected),
    )
  );
}
