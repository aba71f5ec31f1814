import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flawInPath, pathMatcher, rootsOf, tidyPaths } from '../people/branch-paths.ts';
import { pathInBranch, toDepotFile } from './depot-path.ts';
import { namesIn, splitAtBranch } from './path-scope.ts';

const RUNS = { seed: 32, numRuns: 1000 };
const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((all) => all.join(''));
const name = textOf(
  'a',
  'main',
  '.',
  '...',
  '%2F',
  '#1',
  '@2',
  '*',
  ' ',
  '-',
  '\\',
  '蜂',
  '(',
  '$',
);
const path = fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join('/'));

describe('a depot path', () => {
  it('of any file splits into the branch and the path that made it', () => {
    const branches = ['main', 'main2', 'release/1', 'release/1.1'];
    fc.assert(
      fc.property(fc.constantFrom(...branches), path, (branch, path) => {
        const file = toDepotFile({ depot: 'hive', branch }, path);
        const [depot, ...names] = namesIn(file);
        expect({ depot, ...splitAtBranch(names, branches) }).toEqual({
          depot: 'hive',
          branch,
          path,
        });
        expect(branches.flatMap((one) => pathInBranch({ depot, branch: one }, file) ?? [])).toEqual(
          [path],
        );
      }),
      RUNS,
    );
  });

  it('of a project is refused with a reason, or means only what it spells', () => {
    const line = textOf('/', '/', 'a', 'a', '.', '..', '...', '*', '"', ' ', '\r\n', '(', '$');
    fc.assert(
      fc.property(line, (typed) => {
        for (const line of tidyPaths([`//hive/${typed}`]).filter((one) => !flawInPath(one))) {
          const file = line.replace(/\.\.\.$/, 'x');
          expect(pathMatcher([line])(file)).toBe(true);
          expect(pathMatcher([line])(`//other${file.slice(1)}`)).toBe(false);
          expect(pathMatcher([line, `-${line}`])(file)).toBe(false);
          expect(rootsOf([line])[0].split('/')).not.toContain('..');
        }
      }),
      RUNS,
    );
  });
});
