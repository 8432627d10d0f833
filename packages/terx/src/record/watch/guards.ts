import { type AssertionOptions, checkOfAssertion, checkOfCount, checkOfUrl, elementsOf } from './assertions.js';
import { checkOfPredicate, get, literal, type SeenCheck } from './predicates.js';
import { type Call, EVALUATES, type Receiver, readOf, wholeSelectorOf } from './read-calls.js';
import { READS_CONTENT } from './scripts.js';

/** The read that gives what an assertion looked at. */
const READ_BY: Record<string, string> = {
  'to.have.text': 'textContent',
  'to.have.text.array': 'allTextContents',
  'to.contain.text.array': 'allTextContents',
  'to.have.value': 'inputValue',
  'to.have.count': 'count',
  'to.have.attribute': 'getAttribute',
  'to.have.attribute.value': 'getAttribute',
  'to.be.checked': 'isChecked',
  'to.be.enabled': 'isEnabled',
  'to.be.disabled': 'isEnabled',
};

const STATE = /getComputedStyle|\.(matches|closest|hasAttribute)\(|\.style\.|\.aria[A-Z]|\bdocument\.title\b/;

/** The functions by which Puppeteer's locators were filtered. */
export const locatorFilters = new WeakMap<object, unknown>();

/**
 * What a call that has ended let the script go on by, as a check: a function, an assertion, an address, or that a search
 * found just one element. Undefined if it is none of these, or a check can't say it.
 */
export async function checkOf(call: Call, result: unknown): Promise<SeenCheck | undefined> {
  const { name, args, receiver, page } = call;
  const selector = wholeSelectorOf(call);
  const owner = (receiver as { _frame?: object })._frame ?? receiver;
  if (owner !== page && owner !== page.mainFrame()) return undefined;
  if (name === 'waitForURL') return checkOfUrl(args[0]);
  if (name === '_expect') {
    const [kind, options = {}] = args as [string, AssertionOptions?];
    const check = options.expectedNumber === 0 ? undefined : checkOfAssertion(selector, kind, options);
    // A failed assertion throws, and the script may have caught that.
    return check && (result as { matches?: boolean }).matches === Boolean(options.isNot) ? negated(check) : check;
  }
  if (name === 'waitForFunction') return receiver === owner ? checkOfPredicate(args[0], argumentsOf(call)) : undefined;
  if (asksForState(call, result)) return checkOfAnswer(call, result);
  // That the one is there is a premise by itself, and a replay may have to scroll to it.
  const count = Array.isArray(result) ? result.length : result;
  return /^(count|all|\$\$)$/.test(name) && count === 1 ? checkOfCount(selector, '<=', 1) : undefined;
}

/** Whether evaluated code has told the script a state that is no element's text or attribute. */
export function asksForState({ name, args }: Call, result: unknown): boolean {
  const code = String(args[name.startsWith('$') ? 1 : 0]);
  const isAnswer = /^(string|boolean|number)$/.test(typeof result);
  return EVALUATES.test(name) && isAnswer && STATE.test(code) && !READS_CONTENT.test(code);
}

async function checkOfAnswer(call: Call, result: unknown): Promise<SeenCheck | undefined> {
  const { name, args } = call;
  const [code, ...rest] = args.slice(name.startsWith('$') ? 1 : 0);
  const selector = wholeSelectorOf(call);
  const list = selector === '' ? undefined : elementsOf(selector);
  if (selector !== '' && !list) return undefined;
  const asked = await checkOfPredicate(code, rest, /^\$\$|All$/.test(name) ? list : list && get(list, '0'));
  return asked && { op: '===', of: [asked, literal(result, typeof result === 'string' ? 'code' : undefined)] };
}

export function negated(check: SeenCheck): SeenCheck {
  return { op: '!', of: [check] };
}

/** For a function or an assertion that no check stands for: what it looked at must then be the same, as after any read. */
export async function tellAsRead(call: Call, result: unknown = true): Promise<void> {
  const { name, args } = call;
  const [kind, { expressionArg } = {}] = args as [string, AssertionOptions?];
  const read =
    name === 'waitForFunction' || name === 'evaluateHandle'
      ? { ...call, name: 'evaluate', args: name === 'evaluateHandle' ? args : [args[0], ...argumentsOf(call)] }
      : name === '_expect' && READ_BY[kind] && { ...call, name: READ_BY[kind], args: [expressionArg] };
  if (read) await readOf(read, async () => result);
}

/** A script that takes a function's value out of its handle has read the page. */
export function watchValue(call: Call, handle: unknown): void {
  const held = handle as { jsonValue?(): Promise<unknown> } | undefined;
  const jsonValue = held?.jsonValue?.bind(held);
  if (!held || !jsonValue) return;
  held.jsonValue = async () => {
    const value = await jsonValue();
    if (value !== true) await tellAsRead(call, value);
    return value;
  };
}

/** Waits for the element of a locator that a function filters, and tells what that function read. */
export async function tellFilter(call: Call): Promise<void> {
  const filter = locatorFilters.get(call.receiver);
  if (!filter) return;
  const receiver = await (call.receiver as unknown as { waitHandle(): Promise<Receiver> }).waitHandle();
  await readOf({ ...call, receiver, name: 'evaluate', args: [filter] }, async () => true);
}

/** Puppeteer takes its options before the function's arguments, and Playwright after its one argument. */
function argumentsOf({ page, args }: Call): unknown[] {
  return 'waitForLoadState' in page ? args.slice(1, 2) : args.slice(2);
}
