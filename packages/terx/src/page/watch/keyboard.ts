import { contentOf, kindOf, rankOf, segmentsOf } from '../fields.js';
import { choicesUnder, optionsUnder } from '../lists.js';
import type { Choices } from '../messages.js';
import type { Action, ActionMessage, Source } from './messages.js';
import { isCheckable, stateAfterClick } from './pointer.js';
import type { Reporter } from './reporter.js';

const SILENT_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified)$/;
const CARET_KEYS = /^(ArrowLeft|ArrowRight|Home|End|Backspace|Delete|Insert)$/;
const EDITOR = 'textarea,[contenteditable]:not([contenteditable=false],[role=spinbutton])';
const EDITING_SHORTCUTS = /^[acvxyz]$/i;

interface Typing {
  element: Element;
  message: ActionMessage;
  entered: string;
  kept: string;
  wasEmpty: boolean;
}

/** Turns keys and the changes of fields into actions. Typing is one action for each field, whatever keys it took. */
export class Keyboard {
  readonly uploads: File[][] = [];
  #typing: Typing | undefined;
  /** The key that is down, while it may yet turn out to be typing. */
  #key: { message?: ActionMessage; arrow: boolean } | undefined;

  /** An edit that has begun, with what its field held. The page may make it itself, with no `input` event. */
  #begun: { element: Element; before: string; announced: boolean } | undefined;

  /** An editor whose selection a key or a click may have changed since its last edit. */
  #selecting: Element | undefined;

  /** The control whose value arrow keys are stepping, and what it held before the first. */
  #stepping: { element: Element; from: string } | undefined;

  constructor(private readonly reporter: Reporter) {}

  /** Another action has come between, so further typing is a new one. */
  interrupt(pressed: Element): void {
    this.settle();
    if (!this.#selecting?.contains(pressed)) this.#tellSelection();
    this.#selecting = pressed.closest(EDITOR) ?? undefined;
    this.#typing = this.#key = this.#stepping = undefined;
  }

  /** Ends an edit that the page made itself, as rich text editors and some masks do. */
  settle(onlyIfMade = false): void {
    const begun = this.#begun;
    if (onlyIfMade && begun && contentOf(begun.element) === begun.before) return;
    this.#begun = undefined;
    if (!begun || contentOf(begun.element) === begun.before) return;
    if (begun.announced) this.input(begun.element, 'device');
    else this.reporter.send({ kind: 'unsupported', what: 'a field that takes its text from keys only' });
  }

  keyDown(event: KeyboardEvent): void {
    const { reporter } = this;
    this.settle();
    const focused = reporter.tree.focused();
    const element = focused === document.body ? undefined : focused;
    if (element && kindOf(element) === 'text' && event.key?.length === 1)
      this.#begun = { element, before: contentOf(element), announced: false };
    this.#key = { arrow: event.key.startsWith('Arrow') };
    if (!event.key || SILENT_KEYS.test(event.key) || event.isComposing) return;
    if (!element || !steps(event, element)) this.#stepping = undefined;
    else if (this.#stepping?.element !== element) this.#stepping = { element, from: contentOf(element) };
    if (element && edits(event, element)) {
      this.#selecting = element.matches(EDITOR) ? element : undefined;
      return;
    }
    this.#tellSelection();
    this.#begun = undefined;
    const action: Action =
      element && event.key === ' ' && isCheckable(element)
        ? { action: 'setChecked', checked: stateAfterClick(element) }
        : { action: 'press', key: chordOf(event), choices: element && this.#choicesFor(event, element) };
    this.#key.message = reporter.tell(action, element);
    reporter.previous = element;
  }

  keyUp(): void {
    this.settle();
    if (this.#key?.message) this.#typing = undefined;
    this.#key = undefined;
  }

  /** The field is described here, before the page can draw it anew. */
  beforeInput(element: Element, event: InputEvent): void {
    const { reporter } = this;
    if (kindOf(element) !== 'text') return;
    // Enter in a text area is typing after all; in a single line it submits.
    if (element instanceof HTMLInputElement && event.inputType === 'insertLineBreak') return;
    if (this.#key?.message) reporter.send({ kind: 'retract', serial: this.#key.message.serial });
    this.#key = this.#selecting = undefined;
    if (this.#begun?.announced) this.settle();
    const before = contentOf(element);
    this.#begun = { element, before, announced: true };
    // A date's part selects itself again after each digit, and the page puts the digits together.
    const goesOn = this.#typing?.element === element && isDatePart(element) && event.data?.length === 1;
    const replacing = !goesOn && (before === '' || isAllSelected(element, before));
    const same = this.#typing?.element === element || this.#typing?.element.isConnected === false;
    if (!this.#typing || !same || replacing) {
      const message = reporter.prepare({ action: 'type', text: '' }, element);
      this.#typing = { element, message, entered: '', kept: replacing ? '' : before, wasEmpty: before === '' };
    }
    this.#typing.element = element;
    this.#typing.entered += event.data ?? (/^insert(LineBreak|Paragraph)$/.test(event.inputType) ? '\n' : '');
  }

  input(element: Element, source: Source): void {
    const { reporter } = this;
    const typing = this.#typing;
    this.#begun = undefined;
    reporter.accept(element);
    const from = this.#key && this.#stepping?.element === element ? this.#stepping.from : undefined;
    if (from !== undefined && this.#key?.message) reporter.send({ kind: 'retract', serial: this.#key.message.serial });
    if (source === 'device' && typing?.element === element) {
      const { entered, kept, wasEmpty, message } = typing;
      reporter.send({
        ...message,
        at: Date.now(),
        action: {
          action: 'type',
          text: isDatePart(element) ? entered : textOf(element),
          entered,
          kept,
          wasEmpty,
          from,
        },
      });
      return;
    }
    const action = this.#actionOf(element, source);
    if (!action) return;
    reporter.compare();
    if (source !== 'script') this.#typing = undefined;
    const shown = action.action !== 'upload' || element.isConnected;
    reporter.tell({ ...action, from } as Action, shown ? element : undefined, source);
  }

  /** A toolbar's button or a shortcut acts on what is selected, so the selection is a step of its own. */
  #tellSelection(): void {
    const editor = this.#selecting;
    this.#selecting = undefined;
    if (!editor || editor !== this.reporter.tree.focused()) return;
    const isCaret =
      editor instanceof HTMLTextAreaElement
        ? editor.selectionStart === editor.selectionEnd
        : getSelection()?.isCollapsed;
    if (isCaret || contentOf(editor) === '') return;
    if (isAllSelected(editor, contentOf(editor))) this.reporter.tell({ action: 'press', key: 'Control+a' }, editor);
    else this.reporter.send({ kind: 'unsupported', what: 'a selection of part of a text' });
  }

  /** The options that Enter chooses among, or Tab where one is highlighted. */
  #choicesFor(event: KeyboardEvent, element: Element): Choices | undefined {
    const { tree, changes } = this.reporter;
    if (!/^(Enter|Tab)$/.test(chordOf(event)) || !element.matches('input:read-write,[role=combobox]')) return undefined;
    const { options, active = event.key === 'Enter' ? options[0] : undefined } = optionsUnder(
      tree,
      element,
      changes.lists,
    );
    if (!active) return undefined;
    this.reporter.choosing(active, element);
    return choicesUnder(tree, element, changes.lists);
  }

  #actionOf(element: Element, source: Source): Action | undefined {
    if (element instanceof HTMLSelectElement) {
      const [option, ...more] = element.selectedOptions;
      if (option && more.length === 0)
        return { action: 'select', label: option.label, value: option.value, rank: rankOf(element, option) };
      if (source !== 'script')
        this.reporter.send({ kind: 'unsupported', what: 'a choice of several options, or none' });
      return undefined;
    }
    if (element instanceof HTMLInputElement && element.type === 'file') {
      const files = Array.from(element.files ?? []);
      return { action: 'upload', names: files.map(({ name }) => name), id: this.uploads.push(files) - 1 };
    }
    // A click or the space bar on a checkbox has been told already.
    if (isCheckable(element)) {
      const checked = (element as HTMLInputElement).checked;
      return this.#key?.arrow || source !== 'device' ? { action: 'setChecked', checked } : undefined;
    }
    return kindOf(element) === 'other' ? undefined : { action: 'type', text: textOf(element) };
  }
}

function isDatePart(element: Element): boolean {
  return !(element instanceof HTMLInputElement) && segmentsOf(element).length > 0;
}

function textOf(element: Element): string {
  return contentOf(element).replaceAll('\u00a0', element.matches('input,textarea') ? '\u00a0' : ' ');
}

/** Whether a key moves a value on from the one that the element holds. */
function steps({ key }: KeyboardEvent, element: Element): boolean {
  if (element.matches('input[type=number]')) return /^Arrow(Up|Down)$/.test(key);
  return element.matches('select,input[type=range]') && /^(Arrow|Page)/.test(key);
}

/** Whether a key only changes what the element holds, so that its `input` event says it all. */
function edits({ key, ctrlKey, metaKey, altKey }: KeyboardEvent, element: Element): boolean {
  const kind = kindOf(element);
  if (element.matches('input[type=radio]')) return key.startsWith('Arrow');
  if (element.matches('input[type=file]') || kind === 'select') return key !== 'Tab';
  // A page may move its slider itself, with no `input` event. If one comes, it takes the key's place.
  if (kind === 'other' || (element.matches('[type=range]') && /^(Arrow|Page|Home|End)/.test(key))) return false;
  if (CARET_KEYS.test(key)) return true;
  if (key.startsWith('Arrow')) return kind === 'picker' || element.matches('[type=number]');
  if (Array.from(key).length > 1) return false;
  return (ctrlKey || metaKey) && !altKey ? EDITING_SHORTCUTS.test(key) : true;
}

function chordOf({ key, ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent): string {
  const held = { Control: ctrlKey, Alt: altKey, Meta: metaKey, Shift: shiftKey };
  return [...Object.entries(held).flatMap(([name, down]) => (down ? name : [])), key === ' ' ? 'Space' : key].join('+');
}

function isAllSelected(element: Element, content: string): boolean {
  const { selectionStart, selectionEnd } = element as HTMLInputElement;
  if (typeof selectionStart === 'number') return selectionStart === 0 && selectionEnd === content.length;
  return getSelection()?.toString().trim() === content.trim();
}
