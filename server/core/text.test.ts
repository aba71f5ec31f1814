import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { canHold, decodeFile, decodeText, encodeFile, survivesSaving } from './text.ts';

const CODE = 'for (int i = 0; i < count; i++) printf("the value of this is %s", names[i]);\n';

describe('a file', () => {
  it.each([
    ['Latin-1', 'windows-1252', 'Größe der Datei prüfen, für 5 €'],
    ['Windows-1250', 'windows-1250', 'Vypíše všechny argumenty příkazového řádku a pak se ukončí'],
    ['Windows-1251', 'windows-1251', 'Печатает все аргументы командной строки'],
    ['KOI8-R', 'koi8-r', 'Печатает все аргументы командной строки'],
    ['ISO-8859-7', 'iso-8859-7', 'Εκτυπώνει όλα τα ορίσματα της γραμμής εντολών'],
    ['Shift-JIS', 'shift_jis', '引数を表示する'],
    ['EUC-JP', 'euc-jp', '引数を表示する'],
    ['EUC-KR', 'euc-kr', '모든 명령줄 인수를 출력합니다'],
    ['GB18030', 'gb18030', '打印所有的命令行参数，然后退出程序'],
    ['Big5', 'big5', '印出所有的命令列參數，然後結束程式'],
  ])(
    'reads as %s from one comment among much code, and saves unchanged',
    (encoding, codec, note) => {
      const text = `${CODE.repeat(500)}// ${note}\n${CODE}`;
      const bytes = iconv.encode(text, codec);
      const content = decodeFile(bytes);
      expect(content).toMatchObject({ encoding, bom: false, text });
      expect(survivesSaving(content, bytes)).toBe(true);
    },
  );

  it.each(['é\n', 'è\r\n', 'café\n', 'Crème\n', '© 2020\n'])('of just %j is Latin-1', (text) => {
    expect(decodeFile(Buffer.from(text, 'latin1'))).toMatchObject({ encoding: 'Latin-1', text });
  });

  it.each(['name = "Отчёт"\n', 'x = 1 # итог\n', 'int main() { printf("Ошибка: нет файла"); }\n'])(
    'of code with a few Russian words, %j, is Windows-1251',
    (text) => {
      expect(decodeFile(iconv.encode(text, 'cp1251'))).toMatchObject({ text });
    },
  );

  it('of valid UTF-8 always reads as UTF-8', () => {
    const texts = fc.string({ unit: 'binary' }).filter((text) => !/\0|^\uFEFF/.test(text));
    fc.assert(
      fc.property(texts, (text) => {
        expect(decodeFile(Buffer.from(text))).toMatchObject({ encoding: 'UTF-8', text });
      }),
    );
  });

  it.each(['UTF-8', 'UTF-16LE', 'UTF-16BE'])(
    'in %s loses one BOM, and gets it back',
    (encoding) => {
      const bytes = iconv.encode('\uFEFF\uFEFF上\n', encoding);
      const content = decodeFile(bytes);
      expect(content).toMatchObject({ encoding, bom: true, text: '\uFEFF上\n' });
      expect(encodeFile(content, content.text)).toEqual(bytes);
    },
  );

  it('keeps the encoding that it was read in before', () => {
    const bytes = iconv.encode('Печатает все аргументы\n', 'windows-1251');
    const content = decodeFile(bytes, { encoding: 'Latin-1', bom: false });
    expect(content.text).toBe(iconv.decode(bytes, 'windows-1252'));
  });
});

describe('a save', () => {
  it.each([
    ['Latin-1', '蜂'],
    ['Latin-1', '\uFFFD'],
    ['Shift-JIS', '¥'],
    ['UTF-8', '\uD83D'],
    ['UTF-16LE', '\uD83D'],
  ])('in %s refuses %j, which would not read back', (encoding, text) => {
    expect(canHold(encoding, text)).toBe(false);
    expect(() => encodeFile({ encoding, bom: false }, text)).toThrow(encoding);
  });
});

it.each([
  ['a BOM over its label', Buffer.from('\uFEFFé', 'utf16le'), 'utf-8', 'é'],
  ['valid UTF-8 over its label', Buffer.from('é'), 'latin1', 'é'],
  ['its label over detection', Buffer.of(0xe9), 'windows-1251', 'й'],
  ['a label of UTF-16 without a BOM', Buffer.from('{}', 'utf16le'), 'utf-16le', '{}'],
  ['detection without a label', Buffer.from('café', 'latin1'), undefined, 'café'],
])('a text follows %s', (_name, bytes, charset, text) => {
  expect(decodeText(bytes, charset)).toBe(text);
});
