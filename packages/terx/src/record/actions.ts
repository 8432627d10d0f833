import type { Condition, Step } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';

export interface TargetOptions {
  /** Looks only in the nearest row, card or dialog that holds an element with just this text. */
  within?: string;
  /** The element's `data-testid`, for one that has no name. */
  testId?: string;
}

export interface ActionOptions extends TargetOptions {
  /** The answer to a dialog that the action raises. Default: that of your own dialog handler, or else the run stops. */
  dialog?: 'accept' | 'dismiss' | { promptText: string };
  /** Leaves the action out whenever its target is absent, as a cookie banner may be. */
  optional?: boolean;
  /** Waits for the file that the action downloads, and puts `{ path, name }` in the output of this name. */
  download?: string;
}

/**
 * What a cold run may do. A target is an ARIA role and an exact accessible name; an element with no name goes by its
 * caption, or by `''`. Any text may hold `{{variables}}`. Actions run in the order of the calls.
 */
export interface BrowserActions {
  navigate(url: string): Promise<void>;
  click(role: string, name: string, options?: ActionOptions): Promise<void>;
  doubleClick(role: string, name: string, options?: ActionOptions): Promise<void>;
  drag(
    role: string,
    name: string,
    to: { role: string; name: string } & TargetOptions,
    options?: ActionOptions,
  ): Promise<void>;
  hover(role: string, name: string, options?: TargetOptions): Promise<void>;
  /** Replaces the field's content. Text that has no variable in it, and is not in `constants`, keeps the run from being stored. */
  typeInto(role: string, name: string, text: string, options?: ActionOptions): Promise<void>;
  /** Chooses an option by its label, or failing that by its value. */
  select(role: string, name: string, option: string, options?: ActionOptions): Promise<void>;
  /** `checked` may be the template of a variable that is true or false. */
  setChecked(role: string, name: string, checked: boolean | string, options?: ActionOptions): Promise<void>;
  /** Presses a key, such as `Enter` or `Control+s`, in the element that has the focus. */
  press(key: string, options?: Pick<ActionOptions, 'dialog'>): Promise<void>;
  press(role: string, name: string, key: string, options?: ActionOptions): Promise<void>;
  /** The target is a file input, or a button that opens the file chooser. */
  upload(role: string, name: string, files: string | string[], options?: ActionOptions): Promise<void>;
  waitFor(condition: Condition): Promise<void>;
  /** Reads a field's value, an element's text, or a table's or list's rows as JSON, into `outputs[output]`. With `''` as the name, any name matches. */
  read(role: string, name: string, output: string, options?: TargetOptions): Promise<string>;
}

export function actionsOf(
  perform: (step: Step, dialog?: ActionOptions['dialog']) => Promise<string | undefined>,
): BrowserActions {
  const on = (role: string, name: string, { within, testId }: TargetOptions = {}): Target => ({
    role,
    name,
    within,
    testId,
  });
  const act = async (step: Step, { dialog, optional, download }: ActionOptions = {}): Promise<void> =>
    void (await perform({ ...step, optional, download }, dialog));
  return {
    navigate: (url) => act({ action: 'navigate', url }),
    click: (role, name, options) => act({ action: 'click', target: on(role, name, options) }, options),
    doubleClick: (role, name, options) => act({ action: 'doubleClick', target: on(role, name, options) }, options),
    drag: (role, name, to, options) =>
      act({ action: 'drag', target: on(role, name, options), to: on(to.role, to.name, to) }, options),
    hover: (role, name, options) => act({ action: 'hover', target: on(role, name, options) }),
    typeInto: (role, name, text, options) => act({ action: 'type', target: on(role, name, options), text }, options),
    select: (role, name, option, options) =>
      act({ action: 'select', target: on(role, name, options), option }, options),
    setChecked: (role, name, checked, options) =>
      act({ action: 'setChecked', target: on(role, name, options), checked }, options),
    press: (first: string, second?: string | ActionOptions, key?: string, options?: ActionOptions) =>
      typeof second === 'string'
        ? act({ action: 'press', target: on(first, second, options), key: key as string }, options)
        : act({ action: 'press', key: first }, second),
    upload: (role, name, files, options) =>
      act({ action: 'upload', target: on(role, name, options), files: [files].flat() }, options),
    waitFor: (condition) => act({ action: 'waitFor', condition }),
    read: async (role, name, output, options) =>
      (await perform({ action: 'read', target: on(role, name, options), output })) as string,
  };
}
