/** Models sometimes escape the brackets for Markdown, or drop them. */
const TOKEN = /\[pii:[a-z2-7]{10}\]|\\\[pii:[a-z2-7]{10}\\\]|(?<![\w[])pii:[a-z2-7]{10}\b/g;

/** Where a value would be sent somewhere, were the text shown as Markdown or HTML, or its link followed. */
const LINKS = new RegExp(
  [
    String.raw`(?:\/\/|\b(?:www\.|mailto:|tel:|sms:|data:\w+\/)|[\w-]\.[a-z]{2,24}(?::\d+)?[/?#])\S+`,
    String.raw`(?<!\[pii:\w{10})\]\([^)\n]*`,
    String.raw`<[a-z][\w-]{0,30}(?::|\s[\w\s-]{1,60}=)[^<>]*`,
    String.raw`(?:${TOKEN.source})(?:\.[\w-]{1,63}){2}`,
  ].join('|'),
  'gi',
);

export const TOKEN_ID_LENGTH = 10;

export function tokenOf(id: string): string {
  return `[pii:${id}]`;
}

/** The id, if the text is one token and no more. Models sometimes drop the brackets. */
export function idOfToken(text: string): string | undefined {
  return /^\s*\[?pii:([a-z2-7]{10})\]?\s*$/.exec(text)?.[1];
}

export function holdsToken(text: string): boolean {
  return /\bpii:[a-z2-7]{10}\b/.test(text);
}

/** Puts values in place of tokens, except inside a link. A token with no value stays. */
export function expandTokens(text: string, lookUp: (id: string) => string | undefined): string {
  if (!text.includes('pii:')) return text;
  const links = [...text.matchAll(LINKS)];
  let next = 0;
  return text.replace(TOKEN, (token, at: number) => {
    for (let link = links[next]; link && link.index + link[0].length <= at; ) link = links[++next];
    return (links[next]?.index ?? text.length) <= at ? token : (lookUp(token.replace(/pii:|\W/g, '')) ?? token);
  });
}
