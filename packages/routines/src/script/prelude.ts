/**
 * Runs inside QuickJS before a script, and gives the two functions that drive it. Only JSON text crosses the boundary.
 * A script can tamper with all of this, and gains nothing: each call that it asks for still passes the gates.
 */
export const PRELUDE = String.raw`(now, seed) => {
  const { parse, stringify } = JSON;
  const queue = [];
  let ending, logged = false;

  // A script is run again from its journal, so the clock stands still and chance is seeded.
  const RealDate = Date;
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [now], target),
    apply: () => new RealDate(now).toString(),
  });
  RealDate.now = () => now;
  RealDate.prototype.constructor = Date;
  delete globalThis.performance;
  Math.random = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  };
  const log = () => void (logged = true);
  globalThis.console = { log, info: log, warn: log, error: log };

  const asJson = (key, value) => {
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return { message: value.message, ...value };
    if (typeof value?.then === 'function') throw new TypeError('A promise is used as a value. Await it first.');
    if (typeof value === 'number' && !Number.isFinite(value))
      throw new TypeError((key || 'A value') + ' is ' + value + ', which is no number.');
    return typeof value === 'bigint' ? String(value) : value;
  };

  // Not a promise itself, so that it knows whether it was awaited.
  class Pending {
    #entry;
    #promise;
    constructor(entry) {
      this.#entry = entry;
      this.#promise = new Promise((resolve, reject) => { entry.resolve = resolve; entry.reject = reject; });
    }
    then(done, failed) { this.#entry.awaited = true; return this.#promise.then(done, failed); }
    catch(handler) { return this.then(undefined, handler); }
    finally(handler) { return this.then().finally(handler); }
  }
  const call = (name) => (input = {}) => {
    if (typeof input !== 'object' || input === null || Array.isArray(input))
      throw new TypeError('tools.' + name + ' takes one object of arguments.');
    const entry = { json: stringify({ name, input }, asJson) };
    queue.push(entry);
    return new Pending(entry);
  };
  globalThis.tools = new Proxy({}, { get: (_, name) => (typeof name === 'string' && name !== 'then' ? call(name) : undefined) });

  const quote = (value) => {
    if (!['string', 'boolean', 'bigint'].includes(typeof value) && !Number.isFinite(value))
      throw new TypeError('sh takes text, numbers and lists of them, and was given ' + (stringify(value) === 'null' ? value : stringify(value)) + '.');
    return "'" + String(value).replaceAll("'", "'\\''") + "'";
  };
  // An escape that means nothing to JavaScript, as in \. or \; is left for the shell.
  const cook = (raw) => raw.replace(/\\(u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|[^])/g, (all, rest) =>
    rest.length > 1 ? String.fromCodePoint(parseInt(rest.replace(/[ux{}]/g, ''), 16))
      : { n: '\n', t: '\t', r: '\r', '\n': '' }[rest] ?? ('\\\x60$\'"'.includes(rest) ? rest : all));
  /** The quotes and brackets that are open at the end of a command. */
  const openIn = (command) => {
    const open = [];
    for (let at = 0; at < command.length; at++) {
      const [char, inside] = [command[at], open.at(-1)];
      if (inside === "'") char === "'" && open.pop();
      else if (inside === '#') char === '\n' && open.pop();
      else if (char === '\\') ++at === command.length && open.push('\\');
      else if (inside === "$'") char === "'" && open.pop();
      else if (char === (inside === '(' || inside === '((' ? ')' : inside)) open.pop();
      else if (command.startsWith('$((', at)) open.push('((', '(('), (at += 2);
      else if (command.startsWith('$(', at)) open.push('('), at++;
      else if (char === '\x60') open.push(char);
      else if (inside === '"') continue;
      else if (command.startsWith("$'", at)) open.push("$'"), at++;
      else if (command.startsWith('<<<', at)) at += 2;
      else if (command.startsWith('<<', at)) return ['<<'];
      else if ('\'"('.includes(char) || (char === '#' && /^[\s;&|(]?$/.test(command[at - 1] ?? ''))) open.push(char);
    }
    return open;
  };
  globalThis.sh = (strings, ...values) => {
    if (!strings?.raw) throw new TypeError('sh is a tag: write sh\x60ls $' + '{name}\x60, with no brackets.');
    return values.reduce((command, value, at) => {
      const open = openIn(command);
      if (open.some((each) => !['(', '"', "'"].includes(each)) || (open.at(-1) !== "'" && command.endsWith('$')))
        throw new TypeError("sh can't quote a value in a here-document, a comment, backticks or arithmetic, or after $. Make it an argument, as of printf.");
      const mark = open.at(-1) === '(' ? '' : (open.at(-1) ?? '');
      return command + mark + [value].flat().map(quote).join(' ') + mark + cook(strings.raw[at + 1]);
    }, cook(strings.raw[0]));
  };

  const valueOf = ({ value, text, cut }) => {
    const refuse = () => { throw new RangeError('Part of this result was left out. ' + cut); };
    if (typeof value !== 'object' || value === null) return cut ? refuse() : value;
    if (cut)
      for (const key of Object.keys(value))
        if (typeof value[key] !== 'number') Object.defineProperty(value, key, { get: refuse });
    // The model that wrote the script may have seen only the text, and so may parse it.
    if (text !== undefined && !Array.isArray(value) && !Object.hasOwn(value, 'toString'))
      Object.defineProperty(value, 'toString', { value: () => text });
    return value;
  };
  const fail = (error) => {
    const line = /script\.js:(\d+)/.exec(error?.stack ?? '')?.[1];
    const message = error instanceof Error ? (error.name === 'Error' ? '' : error.name + ': ') + error.message : (stringify(error) ?? 'undefined');
    ending ??= stringify({ type: 'error', message: message + (line && error.name !== 'Error' ? ' (line ' + line + ')' : ''), deliberate: error?.name === 'Error' || typeof error === 'string' });
  };

  // A pattern that is built from an input guesses at a format. A line that names the input and doesn't fit may belong.
  const watchPatterns = () => {
    const { exec } = RegExp.prototype;
    const wordsOf = (text) => ' ' + text.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean).join(' ') + ' ';
    const values = Object.values(globalThis.input).flat().filter((value) => typeof value === 'string' && value.length > 2);
    const dotted = values.filter((value) => value.includes('.') && !/[\\^$*+?()[\]{}|]/.test(value));
    RegExp.prototype.exec = function (subject) {
      const fromStart = !this.sticky && !(this.global && this.lastIndex > 0);
      const found = exec.call(this, subject);
      // Unescaped, the dot of 1.2 fits 102 too.
      for (const value of found ? dotted.filter((each) => this.source.includes(each)) : []) {
        const taken = exec.call(new RegExp(value), found[0])?.[0];
        if (taken && !found[0].includes(value))
          ending ??= stringify({ type: 'error', misfit: true, message: 'The pattern ' + this + ' takes ' + stringify(taken) + ' for ' + value + ', since its dot is not escaped.' });
      }
      if (found || !fromStart || typeof subject !== 'string' || subject.length > 300 || subject.includes('\n')) return found;
      const source = this.source.split('\\').join('');
      const used = values.filter((value) => source.includes(value));
      if (used.length > 0 && used.every((value) => subject.includes(value) && wordsOf(subject).includes(wordsOf(value))))
        ending ??= stringify({ type: 'error', misfit: true, message: stringify(subject) + ' names ' + used.join(' and ') + " but doesn't fit the pattern " + this + ', so it is not known whether it belongs to the job.' });
      return found;
    };
  };

  // An edit that finds no place for an input leaves the text as it was, and the job would seem done.
  let textsRead;
  const watchReplacements = () => {
    textsRead = new Set();
    const values = Object.values(globalThis.input).flat().filter((value) => typeof value !== 'boolean').map(String);
    for (const name of ['replace', 'replaceAll']) {
      const replace = String.prototype[name];
      String.prototype[name] = function (pattern, put) {
        const [subject, result] = [String(this), replace.call(this, pattern, put)];
        if (!textsRead.has(subject)) return result;
        textsRead.add(result);
        const hasInput = typeof put === 'function' ? /\binput\b/.test(put) : values.some((value) => value !== '' && String(put).includes(value));
        if (hasInput && result === subject && (pattern instanceof RegExp ? subject.search(pattern) < 0 : !subject.includes(pattern)))
          ending ??= stringify({ type: 'error', misfit: true, message: 'There is nothing to replace: the text that was read has no ' + (pattern instanceof RegExp ? pattern : stringify(pattern)) + '.' });
        return result;
      };
    }
  };

  return (action, given) => {
    if (action === 'start') given(globalThis.input).then((value) => { ending ??= stringify({ type: 'return', value, logged }, asJson); }).catch(fail);
    else if (action === 'input') globalThis.input = parse(given);
    else if (action === 'watch patterns') watchPatterns();
    else if (action === 'watch replacements') watchReplacements();
    else if (action === 'settle') {
      const entry = queue.shift(), outcome = parse(given);
      if (textsRead) for (const text of [outcome.value, outcome.value?.output, outcome.value?.content]) if (typeof text === 'string') textsRead.add(text);
      if (!outcome.error) try { entry.resolve(valueOf(outcome)); } catch (error) { entry.reject(error); }
      else if (entry.awaited) entry.reject(Object.assign(new Error(outcome.error), typeof outcome.value === 'object' && outcome.value));
      else fail(new TypeError('A call that the script did not await failed: ' + outcome.error));
    } else if (ending && queue.length > 0 && parse(ending).type === 'return')
      return stringify({ type: 'error', message: 'The script ended before its call ' + queue[0].json.slice(0, 200) + ' was made. Await each call; use for...of in place of forEach.' });
    else return ending ?? (queue.length > 0 ? '{"type":"call","call":' + queue[0].json + '}' : stringify({ type: 'error', message: 'The script waits for a promise that nothing can settle.' }));
  };
}`;
