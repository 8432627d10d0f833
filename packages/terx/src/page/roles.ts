const TEXT_INPUT =
  'input:not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=range],[type=file],[type=hidden])';
const EDITABLE = '[contenteditable]:not([contenteditable=false])';

/** Some libraries keep the role for a hidden copy, and mark the options that show only by class. */
const UNMARKED_OPTION = 'div[class*=-option]:is([aria-selected],[title]):not([role],[class*=-option] *)';
export const OPTION = `[role=option],${UNMARKED_OPTION}`;

/** The elements that have a role without saying so. An element's own role is the first that it matches. */
const IMPLICIT: Record<string, string> = {
  button: 'button,summary,input:is([type=button],[type=submit],[type=reset],[type=image],[type=file])',
  link: 'a[href],area[href]',
  checkbox: 'input[type=checkbox]',
  radio: 'input[type=radio]',
  slider: 'input[type=range]',
  spinbutton: 'input[type=number]',
  searchbox: 'input[type=search]',
  listbox: 'select:is([multiple],[size]:not([size="0"],[size="1"]))',
  combobox: 'select,input[list]',
  textbox: `${TEXT_INPUT},textarea,${EDITABLE}`,
  option: `option,${UNMARKED_OPTION}`,
  heading: 'h1,h2,h3,h4,h5,h6',
  img: 'img,svg',
  status: 'output',
  progressbar: 'progress',
  meter: 'meter',
  dialog: 'dialog',
  table: 'table',
  row: 'tr',
  cell: 'td',
  rowheader: 'th[scope=row]',
  columnheader: 'th',
  list: 'ul,ol,menu',
  listitem: 'li',
  term: 'dt',
  definition: 'dd',
  paragraph: 'p',
  code: 'code',
  article: 'article',
  group: 'fieldset,details',
  form: 'form',
  region: 'section',
  navigation: 'nav',
  main: 'main',
};

/** Chrome's own names for roles, which its accessibility tree shows to callers. */
const ALIASES: Record<string, string> = {
  disclosuretriangle: 'button',
  date: 'textbox',
  datetime: 'textbox',
  inputtime: 'textbox',
  colorwell: 'textbox',
  image: 'img',
  statictext: 'generic',
  text: 'generic',
};

export const CONTROL = `button,summary,input,select,textarea,a[href],${EDITABLE},${UNMARKED_OPTION},${withRoles(
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox textbox searchbox slider spinbutton',
)}`;
export const DIALOG = `dialog,${withRoles('dialog alertdialog')}`;
export const HEADING = 'h1,h2,h3,h4,h5,h6,legend,caption,summary,[role=heading]';
export const NAMED_BY_CONTENT =
  /^(button|link|checkbox|radio|switch|tab|menuitem\w*|option|treeitem|heading|cell|gridcell|\w+header|row|tooltip|generic)$/;

export function withRoles(roles: string): string {
  return roles.replace(/\S+/g, '[role=$&]').replaceAll(' ', ',');
}

export function canonicalRole(role: string): string {
  const lower = role.toLowerCase();
  return ALIASES[lower] ?? lower;
}

function statedRole(element: Element): string | undefined {
  const role = element.getAttribute('role')?.trim().split(/\s+/)[0];
  return role && role !== 'none' && role !== 'presentation' ? canonicalRole(role) : undefined;
}

export function roleOf(element: Element): string {
  return statedRole(element) ?? Object.entries(IMPLICIT).find(([, each]) => element.matches(each))?.[0] ?? 'generic';
}

export function implicitSelectorOf(role: string): string | undefined {
  return IMPLICIT[role];
}

export function selectorOf(role: string): string {
  if (role === 'generic') return ':not(html,head,head *,script,style)';
  return [`[role~="${CSS.escape(role)}" i]`, IMPLICIT[role]].filter(Boolean).join(',');
}

/** For an element that `selectorOf(role)` found. Every field that takes text also answers to `textbox`. */
export function hasRole(element: Element, role: string): boolean {
  if (role === 'generic') return !element.matches(CONTROL);
  const stated = statedRole(element);
  return !stated || stated === role || (role === 'textbox' && element.matches(TEXT_INPUT));
}
