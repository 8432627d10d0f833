import type { Protocol } from 'devtools-protocol';
import { SCRIPT_URL } from '../../page-script.js';
import { escapeRegExp } from '../../text.js';

/**
 * What a script that was evaluated from outside the page can do, as far as its text shows. The text only decides who
 * is suspected: a script that `may write` is blamed for what changes while it runs, and for nothing else.
 */
export interface ScriptNature {
  power: 'reads' | 'may write' | 'writes';
  /** It is Puppeteer's or Playwright's own code for an action such as `select` or `fill`. */
  library: boolean;
  /** It may go on after it has returned. */
  lingers: boolean;
  /** It takes text or a value from the page. `directly` is by a bare protocol call, with no library's method around it. */
  readsContent?: 'directly' | 'by library';
}

/** The event by which Terx tells its watcher what a script has read. */
export const READ_EVENT = 'terx:read';
export const READS_CONTENT = /\b(textContent|inner(Text|HTML)|outerHTML|selected(Options|Index))\b|\.(value|checked)\b/;
/** A longer script is not read, only watched. */
const MAX_SOURCE_LENGTH = 50_000;
const PAGES_OWN = /^(https?|file|blob|data|about|chrome-extension|webpack|webpack-internal):/;
/** Puppeteer names each script after the code that asked for it. */
const PUPPETEER =
  /^pptr:.*node_modules(%2F|%5C)[\w-]*puppeteer[\w-]*(%2F|%5C)|^pptr:evaluate;\w*ElementHandle\.select%20|^pptr:[^;]*;terxLibraryCall/i;
const PLAYWRIGHT = /\butilityScript\.\w+\(|^\W*(async\W*)?injected\w*\s*[,)]|module\.exports\.(Utility|Injected)Script/;
/** The short functions behind Playwright's `innerText`, `inputValue`, `isChecked`, `isVisible`, `count` and the like. */
const PLAYWRIGHT_READ =
  /(result:|return|=>) \w+\.(textContent|innerText|innerHTML|value|getAttribute)\b|elementState\((\w+, data\.state|elements\[0\])|=> elements\.length\b/;
const MAX_HELPER_LENGTH = 4000;
const ASSIGNMENT = String.raw`\s*(?:[-+*|&?]{0,2}=(?![=>])|\+\+|--)`;
const SURE_WRITE = new RegExp(
  [
    String.raw`\b(local|session)Storage\s*\.\s*(setItem|removeItem|clear)\b`,
    String.raw`\bdocument\.cookie${ASSIGNMENT}`,
    String.raw`\b(window|globalThis)\.(?!_)[\w.]+${ASSIGNMENT}`,
    String.raw`\bindexedDB\b[^]*\breadwrite\b`,
    String.raw`\.(submit|requestSubmit|sendBeacon)\(`,
  ].join('|'),
);
const READING_CALL = new RegExp(
  `^(${[
    'if|for|while|switch|catch|function|return|typeof|async|await|of|in|String|Number|Boolean|Set|Map|URL|URLSearchParams|Date|RegExp|Error',
    'querySelector(All)?|get(Element|Attribute|Bounding|Client|Computed|Item|Root|Property|Selection)\\w*|has\\w*|is[A-Z]\\w*|to[A-Z]\\w*',
    'closest|matches|contains|checkVisibility|elements?FromPoint|item|get|getAll|key|keys|values|entries|from|fromEntries|parse\\w*|stringify',
    'map|flatMap|flat|filter|find\\w*|some|every|reduce|forEach|includes|indexOf|at|slice|join|split|concat|sort|reverse|push',
    'trim\\w*|startsWith|endsWith|replace(All)?|match(All)?|test|exec|substring|normalize|min|max|round|floor|ceil|abs|now|log',
    'scroll\\w*|focus|select|setSelectionRange|__name|Promise|resolve|then|setTimeout|requestAnimationFrame|fetch|json|text',
  ].join('|')})$`,
);

const BUILT_IN =
  /^(document|location|(local|session)Storage|performance|console|Array|Object|JSON|Math|Date|Number|String|Promise|CSS|this)$/;

/** Whether the debugger's news of a script means that a client evaluated it. `foreign` holds those known so far. */
export function isForeign(script: Protocol.Debugger.ScriptParsedEvent, foreign: ReadonlyMap<string, unknown>): boolean {
  const { url, stackTrace, startLine, startColumn, executionContextAuxData } = script;
  if (url === SCRIPT_URL || PAGES_OWN.test(url) || startLine + startColumn > 0) return false;
  const caller = stackTrace?.callFrames[0]?.scriptId;
  return !caller || foreign.has(caller) || executionContextAuxData?.isDefault === false;
}

/** Whether a script is one of those with which Puppeteer and Playwright find elements and wait. Its text need not be read. */
export function isLibraryHelper(script: Protocol.Debugger.ScriptParsedEvent, worldName: string): boolean {
  const { url, stackTrace, executionContextAuxData } = script;
  const compiledInIsolation = executionContextAuxData?.isDefault === false && Boolean(stackTrace?.callFrames.length);
  return url === 'pptr:internal' || worldName.startsWith('__playwright') || compiledInIsolation;
}

/** For a library's helper. A session that was in use before does not learn the names of the worlds that it has missed. */
export function mayBePlaywrightRead(script: Protocol.Debugger.ScriptParsedEvent, worldName: string): boolean {
  return /^(__playwright|$)/.test(worldName) && script.url === '' && (script.length ?? 0) <= MAX_HELPER_LENGTH;
}

export function natureOfHelper(source: string): ScriptNature {
  return {
    power: 'reads',
    library: true,
    lingers: false,
    readsContent: PLAYWRIGHT_READ.test(source) ? 'by library' : undefined,
  };
}

/** `source` is absent when the document left before it could be asked for. */
export function natureOf(url: string, source: string | undefined, topLevel = false): ScriptNature {
  if (source?.includes(READ_EVENT)) return { power: 'reads', library: true, lingers: false };
  const playwright = !url.startsWith('pptr:') && PLAYWRIGHT.test(source ?? '');
  if (playwright || PUPPETEER.test(url)) {
    // Puppeteer's `fill` sets values in the page's own world; its helpers, and all of Playwright's, announce theirs.
    const fills = !playwright && /\.(value|innerText)\s*=[^=]/.test(source ?? '');
    return { power: fills ? 'may write' : 'reads', library: true, lingers: false };
  }
  if (source === undefined || source.length > MAX_SOURCE_LENGTH)
    return { power: 'may write', library: false, lingers: false };
  const code = source
    .replace(/\/\/# sourceURL=.*/, '')
    .replace(/'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/g, (text) => (text.includes('readwrite') ? text : "''"));
  const lingers = /\b(await|setTimeout|setInterval|requestAnimationFrame)\b|\.then\(/.test(code);
  // Scrolling changes nothing that a replay would miss: it scrolls by itself.
  const unscrolled = code.replace(/\.scroll(Top|Left)\s*[+-]?=/g, '.scroll,');
  const power = SURE_WRITE.test(code) ? 'writes' : onlyReads(unscrolled) ? 'reads' : 'may write';
  const route = topLevel && !url.startsWith('pptr:') ? 'directly' : 'by library';
  return {
    power,
    library: false,
    lingers,
    readsContent: power === 'reads' && READS_CONTENT.test(code) ? route : undefined,
  };
}

function onlyReads(code: string): boolean {
  const assigns = new RegExp(
    String.raw`(\.\s*[\w$]+|\]|\blocation)${ASSIGNMENT}|\bdelete\b|\blocation\.replace|\]\s*\(`,
  );
  const isOwn = (name: string): boolean =>
    new RegExp(
      String.raw`(\b(const|let|var|function)\s|[(,{[])\s*${escapeRegExp(name)}\s*([=,)}\](]|of\b)|\b${escapeRegExp(name)}\s*=>`,
    ).test(code);
  const calls = code
    .replace(/\b(window|globalThis)\./g, '')
    .matchAll(/(?<![\w$.])(\.?)([\w$]+)((?:\??\.[\w$]+)*)\s*\(|\.([\w$]+)\s*\(/g);
  return (
    !assigns.test(code) &&
    Array.from(calls).every(([, chained, first = '', path, last]) => {
      const method = last ?? path?.split('.').at(-1);
      if (!method) return READING_CALL.test(first) || (!chained && isDefined(code, first));
      // `app.sort()` is the application's own, whatever its name suggests.
      return READING_CALL.test(method) && (Boolean(last || chained) || BUILT_IN.test(first) || isOwn(first));
    })
  );
}

/** A function that the script itself defines has been read with the rest of it. */
function isDefined(code: string, name: string): boolean {
  const escaped = escapeRegExp(name);
  return new RegExp(
    String.raw`\bfunction\s+${escaped}\s*\(|\b${escaped}\s*=\s*(__name\()?(async\s*)?(function\b|(\([^()]*\)|[\w$]+)\s*=>)`,
  ).test(code);
}
