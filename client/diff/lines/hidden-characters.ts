/** Characters that draw nothing or reorder their neighbours, and so could hide what code does. */
export const HIDDEN = /((?!\t)[\p{Cc}\p{DI}\u2028\u2029\uFFF9-\uFFFB])/u;

/** The scripts whose spelling has joiners: Arabic to N'Ko, India's, Myanmar, Khmer and Mongolian. */
const JOINING = '[\\u0620-\\u07FF\\u0900-\\u0DFF\\u1000-\\u109F\\u1780-\\u18AF]';
const PICTURE = '\\p{ExtPict}';

/** Where one of them shapes what is drawn, and so hides nothing. */
const IN_PLACE = [
  `(?<=${JOINING})[\\u200C\\u200D\\u180B-\\u180F](?![A-Za-z_])`,
  `(?<=${PICTURE}[\\uFE0F\\p{EMod}]?)\\u200D(?=${PICTURE})`,
  `(?<=${PICTURE})[\\uFE0E\\uFE0F]`,
  '\\uFE0F\\u20E3',
  '(?<=\\p{Ideo})\\p{VS}',
  // The flag of a region, such as Scotland.
  '\\u{1F3F4}[\\u{E0061}-\\u{E007A}]{5}\\u{E007F}',
];
const SCAN = new RegExp([...IN_PLACE, HIDDEN.source].join('|'), 'gu');

/** The offsets of the characters to mark. It takes a whole line, since their neighbours decide. */
export function hiddenIn(line: string): Set<number> {
  const found = HIDDEN.test(line) ? [...line.matchAll(SCAN)] : [];
  return new Set(found.flatMap(({ 1: hidden, index }) => (hidden ? index : [])));
}
