const VERSION = 'version https://git-lfs.github.com/spec/v1';
const OID = `oid sha256:${'a'.repeat(64)}`;
const SIZE = 'size 5';
const EXTENSION = `ext-0-zip sha256:${'b'.repeat(64)}`;

const lines = (...all: string[]) => `${all.join('\n')}\n`;
const STANDARD = lines(VERSION, OID, SIZE);

/** Texts that are, or nearly are, a pointer to five bytes. */
export const POINTER_SAMPLES: [name: string, text: string, isPointer: boolean][] = [
  ['the standard form', STANDARD, true],
  ['CRLF', STANDARD.replaceAll('\n', '\r\n'), true],
  ['no final newline', STANDARD.trim(), true],
  ['space around it', `\n  ${STANDARD}  `, true],
  ['blank lines', lines(VERSION, '', OID, SIZE, ''), true],
  ['the version of hawser', STANDARD.replace('git-lfs', 'hawser'), true],
  ['the version of git-media', lines('version http://git-media.io/v/2', OID, SIZE).trim(), true],
  ['an extension', lines(VERSION, EXTENSION, OID, SIZE), true],
  ['an extension after the id', lines(VERSION, OID, EXTENSION, SIZE), true],
  ['a size with a sign and a zero', lines(VERSION, OID, 'size +05'), true],
  ['an extension at the end', lines(VERSION, OID, SIZE, EXTENSION), false],
  ['an extension without a priority', lines(VERSION, 'ext-zip x', OID, SIZE), false],
  ['another version', STANDARD.replace('v1', 'v2'), false],
  ['a space after the version', lines(`${VERSION} `, OID, SIZE), false],
  ['an id in capitals', lines(VERSION, `oid sha256:${'A'.repeat(64)}`, SIZE), false],
  ['a short id', lines(VERSION, 'oid sha256:1', SIZE), false],
  ['a long id', lines(VERSION, `${OID}a`, SIZE), false],
  ['a negative size', lines(VERSION, OID, 'size -5'), false],
  ['its keys out of order', lines(VERSION, SIZE, OID), false],
  ['a further line', `${STANDARD}and more\n`, false],
  ['a BOM', `\uFEFF${STANDARD}`, false],
];
