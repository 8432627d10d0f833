import { childOf, childrenOf, type XmlElement } from '@terno/internal/office/archive';
import { propertyOf } from './docx-numbering.js';

/** An equation on one line, as in `(a+b)/2` or `x^2`. */
export function mathText(element: XmlElement | undefined): string {
  if (!element || element.name === 'del' || element.name.endsWith('Pr')) return '';
  const part = (name: string): string => mathText(childOf(element, name));
  const group = (name: string): string => (/^(\p{L}|[\d.]*)$/u.test(part(name)) ? part(name) : `(${part(name)})`);
  const script = (mark: string, name: string): string => (part(name) ? `${mark}${group(name)}` : '');
  const setting = (name: string): string | undefined => propertyOf(childOf(element, `${element.name}Pr`), name);
  const each = (name: string): string[] => childrenOf(element, name).map(mathText);
  switch (element.name) {
    case 't':
      return element.text;
    case 'f':
      return `${group('num')}${setting('type') === 'noBar' ? ' choose ' : '/'}${group('den')}`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return `${part('e')}${script('_', 'sub')}${script('^', 'sup')}`;
    case 'sPre':
      return `${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`;
    case 'limLow':
    case 'limUpp':
      return `${part('e')}${script(element.name === 'limLow' ? '_' : '^', 'lim')}`;
    case 'rad':
      return part('deg') ? `root(${part('deg')}, ${part('e')})` : `√(${part('e')})`;
    case 'nary':
      return `${setting('chr') ?? '∫'}${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`;
    case 'd':
      return `${setting('begChr') ?? '('}${each('e').join(setting('sepChr') ?? '|')}${setting('endChr') ?? ')'}`;
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'acc':
      return `${group('e')}${setting('chr') ?? '\u0302'}`;
    case 'bar':
      return `bar(${part('e')})`;
    case 'm':
      return `[${each('mr').join('; ')}]`;
    case 'mr':
    case 'eqArr':
      return each('e').join(', ');
    default:
      return element.children.map(mathText).join('');
  }
}
