import { alignSegments, type Matcher, wordLikeness } from '../common/align.ts';
import type { Layout, Section } from '../common/layout.ts';
import { type Comparing, countUndrawn, mapPair, type Pair, textsOf } from '../common/segments.ts';
import { type Block, MAX_MARKDOWN_LENGTH, readBlocks } from './blocks.ts';
import { ProseChange } from './ProseChange.tsx';

function differs({ left, right }: Pair<Block>): boolean {
  return left?.text !== right?.text;
}

function sectionOf(pair: Pair<Block>): Section {
  const isChanged = differs(pair);
  return {
    change: isChanged ? 'major' : 'none',
    pieces: [{ ...pair, isChanged, draw: (around) => <ProseChange pair={pair} {...around} /> }],
  };
}

export function markdownLayout(comparing: Comparing): Layout {
  const blocks = mapPair(textsOf(comparing.diff, MAX_MARKDOWN_LENGTH), (text) => {
    comparing.checkTime();
    return readBlocks(text);
  });
  const likeness = wordLikeness();
  const matcher: Matcher<Block> = {
    keyOf: ({ text }) => text,
    likeness: (left, right) => likeness(left.text, right.text),
  };
  const pairs = alignSegments(blocks, matcher, comparing);
  return {
    sections: pairs.map(sectionOf),
    context: 1,
    unit: 'blocks',
    notes: [],
    undrawn: countUndrawn(comparing.lines, pairs.filter(differs)),
  };
}
