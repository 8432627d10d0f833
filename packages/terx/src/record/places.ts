import type { ElementDescription } from '../page/messages.js';
import { escapeRegExp, isChanging, normalize } from '../text.js';
import type { Contract } from '../workflow/contract.js';
import type { Redactor } from '../workflow/redaction.js';
import { type Step, targetOf } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import { escapeTemplate, variablesIn } from '../workflow/templates.js';

const MAX_TEXT_LENGTH = 200;
const SHORT_LENGTH = 3;
const PLAIN_SEGMENT = /^(?!.*[A-Z]{2})[A-Za-z._-]{1,30}$/;
const GRAVE =
  /\b(delete|remove|erase|destroy|discard|archive|revoke|refund|deactivate|disable|suspend|ban|terminate|cancel|approve|reject|pay)\b/i;

export type PlaceRules = Pick<Contract, 'variables' | 'sideEffect' | 'routePattern' | 'precondition'>;

/** The variables by which steps chose where to go or what to act on, as against those that were only typed. */
export function choosingVariables(steps: Step[]): string[] {
  return variablesIn(
    steps.map((step) => {
      if (step.action === 'navigate') return step.url;
      return step.action === 'select' ? [step.option, step.optionParts] : { ...targetOf(step), page: undefined };
    }),
  );
}

/**
 * Ties each target of a cold run to its page, so that the same button on another page, or on another record's page, is
 * not taken for it. Whatever may rightly differ with the variables is left open.
 */
export class Places {
  readonly #used = new Set<string>();
  /** Variables that a heading showed before any step had used them: the page was left so by an earlier run. */
  readonly #shownEarly = new Set<string>();
  /** Paths and texts that were there before any variable could have had a part in them. */
  readonly #fixed = new Set<string>();
  readonly #steps: Step[] = [];
  readonly #start: URL;

  constructor(
    private readonly contract: PlaceRules,
    private readonly redactor: Redactor,
    startUrl: string,
  ) {
    this.#start = new URL(startUrl);
  }

  /** Whether the page may by now be that of a record which differs from run to run. */
  get followsRecord(): boolean {
    const opens = (step: Step): boolean => {
      const target = targetOf(step);
      if (step.action === 'navigate') return variablesIn(step.url).length > 0;
      const clicks = (step.action === 'click' || step.action === 'doubleClick') && target?.role !== 'option';
      return clicks && (choosingVariables([step]).length > 0 || target?.onlyResult === true);
    };
    return this.#startVaries() || this.#steps.some(opens);
  }

  /** Call for each step in turn. It may loosen the steps that it returned earlier. */
  bind(step: Step, element?: ElementDescription): Step {
    const target = targetOf(step);
    const { path, headings = [], after = [], submits } = element?.place ?? {};
    if (this.#used.size === 0 && !this.#startVaries())
      for (const each of [path ?? '', ...headings, ...after]) this.#fixed.add(each);
    const uses = variablesIn(step);
    for (const name of uses) this.#noteUse(name, headings);
    let bound = step;
    if (target && element) {
      const held = headings.flatMap((heading) => this.#heading(heading, step, element, uses) ?? []);
      const entering = step.action === 'press' && step.key === 'Enter';
      const page = {
        path: path && this.#path(path),
        headings: held.length > 0 ? held : undefined,
        after: !target.anchor && this.#isGrave(step, element) ? this.#after(after) : undefined,
        submits: entering && submits && !this.redactor.shows(submits) ? escapeTemplate(submits) : undefined,
      };
      bound = { ...step, target: { ...target, page } } as Step;
    }
    this.#steps.push(bound);
    return bound;
  }

  #noteUse(name: string, headings: string[]): void {
    if (this.#used.has(name)) return;
    this.#used.add(name);
    if (headings.some((heading) => this.#valueIn(heading, name))) this.#shownEarly.add(name);
    for (const step of this.#steps) {
      const page = targetOf(step)?.page;
      if (page?.headings) page.headings = page.headings.filter((each) => !variablesIn(each).includes(name));
    }
  }

  #valueIn(heading: string, name: string): RegExpExecArray | null {
    const value = normalize(this.contract.variables.get(name) ?? '');
    if (value === '' || !heading.includes(value)) return null;
    return new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(value)}(?![\\p{L}\\p{N}])`, 'u').exec(heading);
  }

  /** A heading that names a variable's record is held for any step; a plain one only for a grave step. */
  #heading(heading: string, step: Step, element: ElementDescription, uses: string[]): string | undefined {
    if (heading === '' || heading.length > MAX_TEXT_LENGTH) return undefined;
    const [name, ...others] = [...this.contract.variables.keys()].filter((each) => this.#valueIn(heading, each));
    if (name === undefined) {
      const steady = this.#fixed.has(heading) && !isChanging(heading) && !this.redactor.shows(heading);
      return steady && this.#isGrave(step, element) ? escapeTemplate(heading) : undefined;
    }
    const { 0: value, index } = this.#valueIn(heading, name) as RegExpExecArray;
    const typed = this.#used.has(name) && !choosingVariables(this.#steps).includes(name);
    const byChance = this.#shownEarly.has(name) || (typed && value.length < SHORT_LENGTH);
    if (others.length > 0 || byChance || uses.includes(name)) return undefined;
    const more = (rest: string): string => (typed || rest !== '' ? '…' : '');
    return `${more(heading.slice(0, index))}{{${name}}}${more(heading.slice(index + value.length))}`;
  }

  #after(texts: string[]): string[] | undefined {
    const named = texts.map((text) => {
      const names = [...this.contract.variables].filter(([, value]) => normalize(value) === text);
      return names.length === 1 ? `{{${names[0]?.[0]}}}` : '*';
    });
    if (variablesIn(named).length > 0) return named;
    const steady = texts.length > 0 && texts.every((text) => this.#fixed.has(text) && !this.redactor.shows(text));
    return steady ? texts.map(escapeTemplate) : undefined;
  }

  /** A step that is hard to undo, on a target that nothing but its page ties to a record. */
  #isGrave(step: Step, { name, context }: ElementDescription): boolean {
    const target = targetOf(step) as Target;
    if (
      target.within !== undefined ||
      target.onlyResult ||
      variablesIn(target).length > 0 ||
      (context?.kind === 'row' && target.anchor)
    )
      return false;
    const activates = step.action === 'click' || step.action === 'press';
    return activates && (this.contract.sideEffect === 'destructive' || GRAVE.test(name));
  }

  /** Whether the caller has said, by a pattern or a variable, that runs start on the pages of different records. */
  #startVaries(): boolean {
    const { routePattern = '', precondition, variables } = this.contract;
    const { pathname, search, hash } = this.#start;
    const parts = (pathname + search + hash).split(/[/?&=#]/);
    return (
      /\*|\/:/.test(routePattern) ||
      variablesIn([routePattern, precondition]).length > 0 ||
      [...variables.values()].some(
        (value) => value !== '' && parts.includes(encodeURIComponent(value.toWellFormed())),
      ) ||
      this.redactor.shows(pathname + search + hash)
    );
  }

  /** The path, with `*` for each segment that is, or may be, an identifier or a record's name. */
  #path(path: string): string | undefined {
    const { routePattern, variables } = this.contract;
    const start = this.#start.pathname;
    const values = [...variables.values()].map((value) => value.slice(0, 2000).toLowerCase());
    if (path.length > 1 && values.some((value) => value.includes(path.toLowerCase()))) return undefined;
    if (path === start && /\*\*|^\*/.test(routePattern ?? '')) return undefined;

    const open = routePattern ? start.split('/').filter((each) => !routePattern.split(/[/?#]/).includes(each)) : [];
    const words = values.flatMap((value) => value.match(/[a-z\d]{3,}/g) ?? []);
    const varies = !this.#fixed.has(path);
    const segments = path.split('/').filter(Boolean);
    const shape = segments.map((segment, index) => {
      const lower = segment.toLowerCase();
      const fromValue = words.some((word) => lower.includes(word)) || values.some((value) => value.includes(lower));
      const inCollection = varies && /(?<!setting)s$/i.test(segments[index - 1] ?? '');
      const isOpen = fromValue || inCollection || open.includes(segment) || this.redactor.shows(segment);
      return isOpen || !PLAIN_SEGMENT.test(segment) ? '*' : segment;
    });
    const chosen =
      varies &&
      path !== start &&
      (choosingVariables(this.#steps).length > 0 || this.#steps.some((each) => targetOf(each)?.onlyResult));
    if (!chosen) return `/${shape.join('/')}`;
    return shape.length > 1 ? `/${shape[0]}/**` : undefined;
  }
}
