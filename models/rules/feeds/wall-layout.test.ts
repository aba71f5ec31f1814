import { expect, it } from 'vitest';
import { DEFAULT_LAYOUT, pageOfRotation, rotationIn } from './wall.ts';
import { arrange } from './wall-layout.ts';

const EMPTY = {
  ...{ branches: [], queue: [], pairings: [], presentations: [], activity: [], tallies: [] },
  ...{ waitingCount: 0, layout: DEFAULT_LAYOUT },
};
const tallies = [{ start: 10, requested: 1, committed: 0, reviewed: {} }];

it.each([
  [{}, []],
  [{ activity: [1] }, [['activity']]],
  [{ activity: [1], tallies }, [[], ['activity']]],
  [{ waitingCount: 1, tallies }, [['waiting']]],
  [{ waitingCount: 1, queue: [1], activity: [1] }, [['waiting'], ['queue', 'activity']]],
  [{ presentations: [1], queue: [1], activity: [1] }, [['queue', 'together'], ['activity']]],
  [{ waitingCount: 1, activity: [1], layout: { hidden: ['waiting'] } }, [['activity']]],
])('gives the room of empty and hidden panels to the others: %j', (content, columns) => {
  expect(arrange({ ...EMPTY, ...content }, 0).columns).toEqual(columns);
});

it('reads the address of one wall, or of a rotation', () => {
  const read = (query) => rotationIn(new URLSearchParams(query));
  expect(read('group=a').walls).toEqual(['group-a']);
  expect(read('also=nonsense&also=global&seconds=-1')).toEqual({ walls: ['global'], seconds: 5 });
  const rotation = { walls: ['project-a&b', 'global', 'group-蜂'], seconds: 45 };
  expect(read(pageOfRotation(rotation).split('?')[1])).toEqual(rotation);
});
