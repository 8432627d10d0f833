export const LEGACY_OFFICE_ADVICE =
  'it is an Office file with a password, or in an old format such as xls or doc. Save it as xlsx or docx, with no password.';

export const isZip = (head: Buffer): boolean => head.toString('hex', 0, 4) === '504b0304';

export const isLegacyOffice = (head: Buffer): boolean => head.toString('hex', 0, 8) === 'd0cf11e0a1b11ae1';
