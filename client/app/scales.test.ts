import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const CLIENT = join(import.meta.dirname, '..');
const TYPE = [11, 12, 13, 14, 16, 20, 24];
/** Above these, any multiple of 4. */
const FINE_SPACES = [1, 2, 6];

/** Each length in pixels that a style sheet gives to a matching property. */
function lengthsOf(property: RegExp): { where: string; px: number }[] {
  const paths = readdirSync(CLIENT, { recursive: true, encoding: 'utf8' });
  return paths
    .filter((path) => path.endsWith('.css'))
    .flatMap((path) =>
      readFileSync(join(CLIENT, path), 'utf8')
        .split('\n')
        .filter((line) => property.test(line.trim()))
        .flatMap((line) => [...line.matchAll(/([\d.]+)px/g)])
        .map((match) => ({ where: `${path}: ${match.input.trim()}`, px: Number(match[1]) })),
    );
}

it('sets text in one scale', () => {
  expect(lengthsOf(/^font-size:/).filter(({ px }) => !TYPE.includes(px))).toEqual([]);
});

it('spaces things on one grid', () => {
  const spaces = lengthsOf(/^(padding|margin|(row-|column-)?gap)[a-z-]*:/);
  expect(spaces.filter(({ px }) => px % 4 !== 0 && !FINE_SPACES.includes(px))).toEqual([]);
});
