import { expect, it } from 'vitest';
import { csvLine, csvText } from '../src/table/csv-writer.js';

it.each(['=1+1', '+A1', '-1+2', '@SUM(A1)', ' =1', '＝1'])('keeps %j from running as a formula', (text) => {
  expect(csvLine([text])).toBe(`'${text}`);
});

it('leaves numbers as numbers, also those that an engine gives as text', () => {
  expect(csvLine([-5, '-12.50', '-1e-7', -9007199254740993n])).toBe('-5,-12.50,-1e-7,-9007199254740993');
});

it('quotes separators, quotes and line breaks, and tells empty text from a missing value', () => {
  expect(csvText([['a,b', 'x;=1', 'say "hi"', 'a\nb', '', null]])).toBe('"a,b","x;=1","say ""hi""","a\nb","",\n');
});

it('leaves text as it is for a reader that is no spreadsheet', () => {
  expect(csvLine(['=1+1', null, 'NULL'], { verbatim: true, nullText: 'NULL' })).toBe('=1+1,NULL,"NULL"');
});
