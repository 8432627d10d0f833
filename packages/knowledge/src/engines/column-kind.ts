export type ColumnKind = 'integer' | 'number' | 'text' | 'time' | 'boolean' | 'binary' | 'other';

const KINDS: [RegExp, ColumnKind][] = [
  [/\[\]$|^(json|struct|map|xml|interval|tsvector|vector|geo|(multi)?(point|linestring|polygon)|\w*range)/, 'other'],
  [/^(bool|bit\(1\)|tinyint\(1\))/, 'boolean'],
  [
    /^(?:unsigned |big |u)*(tiny|small|medium|big|huge)?(int(eger)?\d*|serial)\b|^(numeric|decimal|number)\(\d+(, ?0)?\)/,
    'integer',
  ],
  [/^(numeric|decimal|number|real|double|float|money)/, 'number'],
  [/^(date|timestamp|smalldatetime)/, 'time'],
  [/^(?!.*sub_type text)(\w*blob|bytea|(var)?binary(?!\(16\))|image)/, 'binary'],
];

export function kindOfType(type: string): ColumnKind {
  return KINDS.find(([pattern]) => pattern.test(type.toLowerCase()))?.[1] ?? 'text';
}
