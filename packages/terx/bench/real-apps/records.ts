// The records that every application starts with. Some names contain others, as in any real list.

const NAMES = `Joann Lee, Ann Leeds, Ann Lee, Mia Chen, Omar Haddad, Zoë Müller, Sean O'Brien, Priya Nair, Lucas Silva,
  Hana Sato, Ivan Petrov, Grace Okafor, Tom Baker, Tom Bakerson, Elena Rossi, Noah Cohen, Fatima Khan, Liam Walsh,
  Sofia Reyes, Jonas Berg, Chloe Martin, Amir Rahimi, Nina Novak, Diego Torres, Emma Visser, Kofi Mensah, Lena Fischer,
  Mateo Gomez, Aisha Bello, Owen Price, Yuki Tanaka, Clara Dubois, Ravi Patel, Ida Larsen, Hugo Costa, Sara Lindgren,
  Ben Adler, Maya Singh, Felix Wagner, Tara Quinn, Jin Park, Rosa Marino, Victor Hale, Wanda Kowal, Yusuf Demir`;

export const ROLES = ['Viewer', 'Editor', 'Admin'];
export const TAGS = ['Wholesale', 'Retail', 'Online', 'Partner', 'Overdue', 'Trial'];

export const people = NAMES.split(/,\s+/).map((name, index) => ({
  id: index + 1,
  name,
  email: `${name
    .normalize('NFD')
    .replace(/[^\w ]/g, '')
    .replace(' ', '.')
    .toLowerCase()}@example.com`,
  role: ROLES[index % 3],
  team: ['Sales', 'Support', 'Finance', 'Design'][index % 4],
  balance: (120 + index * 37.5).toFixed(2),
  newsletter: index % 2 === 1,
  notes: `Met ${name.split(' ')[0]} in ${2001 + (index % 20)}.`,
}));

export const products = Array.from({ length: 300 }, (_, index) => ({
  id: index + 1,
  sku: `SKU-${4001 + index}`,
  name: `${['Oak', 'Steel', 'Linen', 'Glass', 'Clay'][index % 5]} ${['desk', 'lamp', 'chair', 'shelf', 'vase', 'stool'][index % 6]} ${String.fromCharCode(65 + Math.floor(index / 30))}`,
  category: ['Office', 'Kitchen', 'Garden'][index % 3],
  price: 15 + ((index * 7) % 180),
  stock: 10 + ((index * 13) % 70),
  listed: index % 4 !== 0,
}));

export const orders = people.slice(0, 18).map((person, index) => ({
  id: index + 1,
  number: `SO-${7001 + index}`,
  customer: person.name,
  status: ['Unpaid', 'Paid', 'Draft'][index % 3],
  total: (85 + index * 41.25).toFixed(2),
}));

export const countries =
  `Argentina, Australia, Austria, Belgium, Brazil, Canada, Chile, Denmark, Egypt, Equatorial Guinea,
  Finland, France, Germany, Ghana, Greece, Guinea, Guinea-Bissau, India, Indonesia, Ireland, Italy, Japan, Kenya, Mexico,
  Netherlands, Nigeria, Niger, Norway, Papua New Guinea, Peru, Poland, Portugal, South Sudan, Spain, Sudan, Sweden,
  Switzerland, Turkey, Uruguay, Vietnam`.split(/,\s+/);

/** The record that has this value in one of its texts. */
export function find<Row extends object>(rows: Row[], value: string): Row {
  const row = rows.find((each) => Object.values(each).includes(value));
  if (!row) throw new Error(`No record has the value ${value}`);
  return row;
}
