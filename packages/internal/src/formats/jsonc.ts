import { MAX_JSON_DEPTH } from './json-depth.js';

/**
 * JSON as people keep it in files, with comments and trailing commas. Undefined for an empty text. What it throws names
 * the problem and its line, and quotes no value, since that may be a secret.
 */
export async function parseJsonc(text: string): Promise<unknown> {
  const { parse, printParseErrorCode, visit } = await import('jsonc-parser');
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const refuse = (problem: string, line: number): never => {
    throw new SyntaxError(`${problem} on line ${line + 1}`);
  };
  /** The keys of each object or list that is open. */
  const open: Set<string>[] = [];
  const begin = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Set()) > MAX_JSON_DEPTH) refuse(`nesting over ${MAX_JSON_DEPTH} deep`, line);
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      // The later value would replace the earlier one in silence. `//` is how JSON without comments spells one.
      onObjectProperty(key, _offset, _length, line) {
        if (open.at(-1)?.has(key) && !key.startsWith('//'))
          refuse(`the key ${JSON.stringify(key)} comes a second time`, line);
        open.at(-1)?.add(key);
      },
      onError: (code, _offset, _length, line) =>
        refuse(
          printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase(),
          line,
        ),
    },
    options,
  );
  return parse(text, [], options);
}
