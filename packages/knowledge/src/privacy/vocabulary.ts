// What the words in names of tables and columns are about. Each list is a set of singular words.
import pluralize from 'pluralize';
import { wordsOf } from '../names.js';

const list = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

export const INDIVIDUALS = list(`person people user employee emp staff member patient student contact applicant
  candidate guest passenger driver teacher doctor physician nurse manager supervisor cardholder spouse mother father
  guardian dependent reviewer approver assignee committer reporter instructor professor attendee participant
  salesperson salesman rep representative technician worker volunteer resident visitor beneficiary kin pilot coach
  architect delegate chef athlete usuario mitarbeiter`);

/** Those that are not individuals may also be firms. */
export const PEOPLE = new Set([
  ...INDIVIDUALS,
  ...list(`customer cust client lead subscriber owner tenant donor recipient sender buyer holder author payee payer
    borrower kunde kunden cliente`),
]);

/** A column named for one of these holds a choice among few, or a place too large to be anyone's. */
const CATEGORIES = list(`status state type kind category subcategory class group level tier stage phase priority
  severity color colour size style unit uom currency language locale culture timezone gender sex channel method mode
  format segment genre rating grade role department dept division team brand model plan version platform visibility
  frequency period season quarter month weekday shift material industry sector occupation education nationality outcome
  environment browser os protocol extension country city town region province county continent district territory
  zone market area postcode zip zipcode typ tipo estado statut kategorie categoria stadt land ciudad pais ville pays`);

/** What has a name that is nobody's. A row that a person fills in, such as an order or a review, is not here. */
export const THINGS = new Set([
  ...CATEGORIES,
  ...list(`product item article part component sku service offer promotion campaign feature catalog collection tag
    film movie album track song playlist artist band book publisher series episode show game sport league club course
    program programme school college university faculty store shop branch office warehouse factory plant site
    facility building room floor venue stadium station airport airline aircraft route port carrier shipper vendor
    supplier manufacturer company organization organisation hotel restaurant museum park hospital ward dish recipe
    ingredient drug species breed project tracker module package application app metric measure sensor permission
    make rank campus semester medicine medication wine tax job position produkt artikel producto produit`),
]);

/** A table named for one of these lists choices, though a column of that name may hold free text. */
export const LOOKUPS = list(
  'reason subject source location action activity topic enumeration lookup skill label option',
);

const DOER = /..(er|or|[iy]st|ian|ee|ant|man)$|^(agent|president|respondent|clerk|captain|judge|executive|associate)$/;
const NO_DOER =
  list(`catalyst order folder server computer container cluster filter parameter header chapter center river paper
  tower letter number character banner browser printer router trigger register ledger transfer voucher newsletter
  identifier error factor indicator connector door list checklist variant committee fee tree degree maker provider`);

/** Whether a word that no list has is formed as words for people are, like `climber` or `violinist`. */
export function mayBePerson(word: string): boolean {
  return PEOPLE.has(word) || (DOER.test(word) && !THINGS.has(word) && !NO_DOER.has(word));
}

/** The other words that names are glued together from. */
const PARTS = list(`id name title code number num no nr key value date time first last middle given family full maiden
  nick sur fore legal display real mail email phone telephone mobile cell tel fax home work national identification
  identity social security ssn passport license licence credit card cc bank account iban routing password passwd pwd
  hash salt secret token api access private session auth reset pin birth day dob of ip address addr street line postal
  post bill billing ship shipping to by sales emergency login logon count total amount price cost verified domain
  latitude longitude spatial geo salary wage secretary microphone headphone smartphone`);

const KNOWN = new Set([...PEOPLE, ...THINGS, ...LOOKUPS, ...PARTS]);
const MAX_GLUED_LENGTH = 64;
const SHORT_ENDINGS = /^(name|type|code|date|city)$/;
/** Words that don't change what a table is about: `customers_2023`, `user_profiles`. */
const TABLE_SUFFIX = /^(\d+|v|profile|detail|info|data|datum|master|list|dim|table|tbl|archive|backup|old|raw)$/;

/** The words of a name, with glued ones taken apart: `nationalidnumber` gives `national`, `id` and `number`. */
export function partsOf(name: string): string[] {
  return wordsOf(name.replace(/__c$/i, '')).flatMap(unglue);
}

/** A table's words in the singular, up to the last that says what a row is. */
export function subjectOf(table: string): string[] {
  const words = partsOf(table).map((word) => (KNOWN.has(word) ? word : pluralize.singular(word)));
  return words.slice(0, words.findLastIndex((word) => !TABLE_SUFFIX.test(word)) + 1);
}

/** Known words throughout, or else a long known word at one end. */
function unglue(word: string): string[] {
  if (word.length > MAX_GLUED_LENGTH || KNOWN.has(word)) return [word];
  const singular = pluralize.singular(word);
  if (KNOWN.has(singular)) return [word];
  for (const spelling of new Set([word, singular])) {
    const tails = coversOf(spelling);
    const start = tails.findIndex(
      (words, at) => words?.[0] && (at === 0 || words[0].length > 4 || SHORT_ENDINGS.test(words[0])),
    );
    if (start >= 0) return [word.slice(0, start), ...(tails[start] ?? [])].filter(Boolean);
  }
  for (let end = word.length - 4; end > 4; end--)
    if (KNOWN.has(word.slice(0, end))) return [word.slice(0, end), word.slice(end)];
  return [word];
}

/** For each place in a word, the fewest known words that spell the rest. */
function coversOf(word: string): (string[] | undefined)[] {
  const tails: (string[] | undefined)[] = Array(word.length + 1).fill(undefined);
  tails[word.length] = [];
  for (let start = word.length - 1; start >= 0; start--) {
    for (let end = start + 2; end <= word.length; end++) {
      const rest = tails[end];
      if (rest && KNOWN.has(word.slice(start, end)) && rest.length + 1 < (tails[start]?.length ?? Infinity))
        tails[start] = [word.slice(start, end), ...rest];
    }
  }
  return tails;
}
