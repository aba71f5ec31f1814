import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { begunMention, nameAtStart } from './mention-syntax.ts';
import { mentionsIn, newMentions } from './mentions.ts';

const RUNS = { seed: 31, numRuns: 500 };
const piece = fc.constantFrom(
  '@',
  '@@',
  '*',
  '!',
  '`',
  '```',
  '.',
  '-',
  '/',
  ' ',
  '\n',
  'a',
  'é',
  '\u0301',
  '蜂',
  '\uD800',
  '$',
);
const noise = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));

describe('the mentions in any text', () => {
  it('are names that it holds, each once, however it is normalised', () => {
    fc.assert(
      fc.property(noise, (text) => {
        const ids = mentionsIn(text).map(({ id }) => id);
        expect(new Set(ids).size).toBe(ids.length);
        for (const name of ids.map((id) => id.replace('swarm-group-', ''))) {
          expect(text.normalize('NFC')).toContain(name);
          expect(name).toMatch(/^[^\s`*!$/]+$/);
        }
        expect(newMentions(text, text.normalize('NFD'))).toEqual([]);
      }),
      RUNS,
    );
  });

  it('include one that opens it, and none from a block of code', () => {
    fc.assert(
      fc.property(noise, (text) => {
        expect(mentionsIn(`@*keeper. ${text}`)[0]).toEqual({ id: 'keeper', required: true });
        expect(mentionsIn(`\`\`\`\n${text.replaceAll('`', '')}\n\`\`\``)).toEqual([]);
      }),
      RUNS,
    );
  });
});

describe('a mention', () => {
  it.each([
    ['@kimさん、確認をお願いします', ['kim']],
    ['確認を@田中さんにお願いします', ['田中']],
    ['_@kim_ and **@lee**', ['kim', 'lee']],
    ['@*kim, see foo*', ['kim']],
    ['~~~\n@kim\n~~~\n\n    @kim\n\n``a ` @kim``', []],
    ['npm i @kim/core, or write to lee@kim.example', []],
    ['<!-- Ask\n\n@kim -->\nText <!-- @kim --> @lee', ['lee']],
  ])('in %j calls %j', (text, names) => {
    expect(mentionsIn(text).map(({ id }) => nameAtStart(id))).toEqual(names);
  });

  it('is offered right after Japanese, but not inside an address', () => {
    expect(begunMention('お願いします@ki')).toEqual({ kind: 'users', name: 'ki' });
    expect(begunMention('lee@ki')).toBeNull();
  });
});
