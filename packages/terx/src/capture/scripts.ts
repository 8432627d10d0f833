import type { Protocol } from 'devtools-protocol';
import { SCRIPT_URL } from '../page-script.js';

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
}

const PAGES_OWN = /^(https?|file|blob|data|about|chrome-extension|webpack|webpack-internal):/;
const PUPPETEER = /^pptr:.*puppeteer[\w-]*(%2F|%5C)(lib|src)(%2F|%5C)/i;
const PLAYWRIGHT = /\butilityScript\b|\binjected(Script)?\b|__playwright|\b(Utility|Injected)Script\b/;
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
    'scroll\\w*|focus|select|setSelectionRange|__name',
  ].join('|')})$`,
);

/** Whether the debugger's news of a script means that a client evaluated it. `foreign` holds those known so far. */
export function isForeign(script: Protocol.Debugger.ScriptParsedEvent, foreign: ReadonlyMap<string, unknown>): boolean {
  const { url, stackTrace, startLine, startColumn, executionContextAuxData } = script;
  if (url === SCRIPT_URL || PAGES_OWN.test(url) || startLine + startColumn > 0) return false;
  const caller = stackTrace?.callFrames[0]?.scriptId;
  return !caller || foreign.has(caller) || executionContextAuxData?.isDefault === false;
}

/** Whether a script is one of those with which Puppeteer and Playwright find elements and wait. Its text need not be read. */
export function isLibraryHelper(url: string, worldName: string): boolean {
  return (
    url === 'pptr:internal' ||
    worldName.startsWith('__playwright') ||
    (url === '' && worldName.startsWith('__puppeteer'))
  );
}

/** `source` is absent when the document left before it could be asked for. */
export function natureOf(url: string, source: string | undefined): ScriptNature {
  const playwright = !url.startsWith('pptr:') && PLAYWRIGHT.test(source ?? '');
  if (playwright || PUPPETEER.test(url)) {
    // Puppeteer's `fill` sets values in the page's own world; its helpers, and all of Playwright's, announce theirs.
    const fills = !playwright && /\.(value|innerText)\s*=[^=]/.test(source ?? '');
    return { power: fills ? 'may write' : 'reads', library: true, lingers: false };
  }
  if (source === undefined) return { power: 'may write', library: false, lingers: false };
  const code = source
    .replace(/\/\/# sourceURL=.*/, '')
    .replace(/'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/g, (text) => (text.includes('readwrite') ? text : "''"));
  const lingers = /\b(await|setTimeout|setInterval|requestAnimationFrame)\b|\.then\(/.test(code);
  return { power: SURE_WRITE.test(code) ? 'writes' : onlyReads(code) ? 'reads' : 'may write', library: false, lingers };
}

function onlyReads(code: string): boolean {
  const assigns = new RegExp(
    String.raw`(\.\s*[\w$]+|\]|\blocation)${ASSIGNMENT}|\bdelete\b|\blocation\.replace|\]\s*\(`,
  );
  const calls = code.replace(/\bfunction\s+[\w$]+/g, 'function').matchAll(/(?<![\w$])([\w$]+)\s*(?:\?\.)?\(/g);
  return !assigns.test(code) && Array.from(calls).every(([, name]) => READING_CALL.test(name as string));
}
