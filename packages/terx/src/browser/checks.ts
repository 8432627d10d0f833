import { SCRIPT_URL } from '../page-script.js';
import type { Check } from '../workflow/checks.js';
import { unlessGone } from './channel.js';
import type { Tab } from './tab.js';

/** Whether a filled-in check is true of a tab's top document. One that throws is not. */
export async function holdsIn(tab: Tab, check: Check): Promise<boolean> {
  // In the page's own world, since scripts wait on the application's variables too.
  const expression = `Boolean((${evaluate})(${JSON.stringify(check)}, {}))\n//# sourceURL=${SCRIPT_URL}`;
  const answer = await unlessGone(tab.channel.send('Runtime.evaluate', { expression, silent: true }), undefined);
  return answer?.result.value === true;
}

// biome-ignore lint/suspicious/noExplicitAny: the values are the page's
type Value = any;

/** Runs in the page, so it names nothing outside itself. A method is called only on the built-in kinds that it reads. */
function evaluate({ op, of = [], text = '', attribute = '', optional }: Check, items: Record<string, unknown>): Value {
  const [first, second, third] = of as [Check, Check, Check];
  const a: Value = first && evaluate(first, items);
  if (optional && (a === undefined || a === null)) return undefined;
  switch (op) {
    case '&&':
      return a && evaluate(second, items);
    case '||':
      return a || evaluate(second, items);
    case '??':
      return a ?? evaluate(second, items);
    case 'if':
      return evaluate(a ? second : third, items);
    case 'some':
    case 'every':
    case 'filter':
    case 'find':
    case 'map':
      return (Array.from(a) as Value)[op]((item: unknown) => evaluate(second, { ...items, [attribute]: item }));
  }
  const rest = of.slice(1).map((each) => evaluate(each, items));
  const [b] = rest;
  // A method that was read as a property would be called by `replace`, or to make a text of it.
  if (op !== 'typeof' && op !== '!' && [a, ...rest].some((each) => typeof each === 'function'))
    throw new TypeError('A check takes no function');
  switch (op) {
    case 'text':
      return text;
    case 'number':
      return Number(text);
    case 'regexp':
      return new RegExp(text, attribute);
    case 'true':
    case 'false':
    case 'null':
      return JSON.parse(op);
    case 'undefined':
      return undefined;
    case 'window':
      return window;
    case 'item':
      return items[attribute];
    case 'get':
      return a[attribute];
    case 'list':
      return Array.from(a);
    case '!':
      return !a;
    case 'typeof':
      return typeof a;
    case '===':
    case '!==':
      return (a === b) === (op === '===');
    case '==':
    case '!=':
      // biome-ignore lint/suspicious/noDoubleEquals: the script's own operator
      return (a == b) === (op === '==');
    case '<':
      return a < b;
    case '<=':
      return a <= b;
    case '>':
      return a > b;
    case '>=':
      return a >= b;
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case 'in':
      return a in b;
    case 'Number':
    case 'String':
    case 'Boolean':
    case 'parseFloat':
    case 'parseInt':
    case 'decodeURIComponent':
    case 'getComputedStyle':
      return (window as Value)[op](a, ...rest);
  }
  if (op === 'querySelectorAll' && Array.isArray(a))
    return [...new Set(a.flatMap((each) => Array.from(Element.prototype.querySelectorAll.call(each, b))))];
  const kinds = [String, Array, RegExp, Element, Document, DocumentFragment, DOMTokenList, Storage];
  const { prototype } = kinds.find((kind) => Object(a) instanceof kind) as Value;
  return prototype[op].apply(a, rest);
}
