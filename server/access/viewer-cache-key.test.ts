import { describe, expect, it } from 'vitest';
import { DomainEvent } from '../../models/contracts/events.ts';
import { Project } from '../../models/contracts/people/projects.ts';
import { Directory } from '../../models/rules/people/directory.ts';
import { SeededRandom } from '../../scripts/harness/random.ts';
import { loadSettings } from '../core/settings/load-settings.ts';
import { samplerOf } from '../testing/access/samples.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { broadcasts } from '../wiring/index.ts';
import { viewerCacheKeys } from './viewer-cache-key.ts';

const directory = new Directory({
  groups: [{ id: 'qa', users: ['ann', 'bob', 'cat', 'dan'], owners: ['cat'] }],
  projects: [{ id: 'app', members: [], branches: [{ moderators: ['eve'] }] }],
  depots: [{ name: 'secret', readers: ['fay'], writers: null }],
});
const cacheKeyOf = viewerCacheKeys({ review: { participants: [{ id: 'dan' }] } });
const keyOf = (id, rights = {}) => cacheKeyOf({ id, role: 'user', directory, ...rights });

it('takes those for alike who are listed in the same places, or nowhere', () => {
  expect(keyOf('ann')).toBe(keyOf('bob'));
  expect(keyOf('gus')).toBe(keyOf('hal'));
});

it('tells apart whoever a rule could', () => {
  const keys = [
    ...['ann', 'cat', 'dan', 'eve', 'fay', 'gus', null].map((id) => keyOf(id)),
    keyOf('gus', { role: 'admin' }),
    keyOf('gus', { limits: { readOnly: true } }),
    keyOf('gus', { directory: new Directory({}, 'later') }),
  ];
  expect(new Set(keys).size).toBe(keys.length);
});

describe('a presentation that viewers share', () => {
  const SAMPLES = 60;
  const RANDOM_MARK = /"mark":"[\da-f-]{36}"/;
  const random = new SeededRandom(1);
  /** An event may name one twin, or neither. The other is listed in just the same places. */
  const twins = (name) => [name, `${name}-twin`];
  const PEOPLE = ['member', 'owner', 'moderator', 'reader', 'stranger'];
  const WORDS = [...PEOPLE, 'open', 'closed', 'swarm-group-crew'];

  const project = (id) => ({
    ...samplerOf(Project, random, ['none'])(),
    ...{ id, private: id === 'closed', wasPrivate: id === 'closed', deleted: false },
    ...{ members: ['swarm-group-crew'], owners: twins('owner') },
    branches: [],
  });
  const branch = samplerOf(Project.shape.branches.element, random, ['none']);
  const teams = new Directory({
    groups: [{ id: 'crew', users: twins('member'), owners: [], subgroups: [], emailFlags: {} }],
    projects: ['open', 'closed'].map((id) => ({
      ...project(id),
      branches: [{ ...branch(), id, moderators: twins('moderator') }],
    })),
    depots: [{ name: 'closed', readers: twins('reader'), writers: ['swarm-group-crew'] }],
  });
  const actors = [
    ...PEOPLE.flatMap(twins).map((id) => ({ id, role: 'user' })),
    ...['admin', 'super'].flatMap((role) => twins('stranger').map((id) => ({ id, role }))),
    ...twins('member').map((id) => ({ id, role: 'user', limits: { readOnly: true } })),
    { id: null, role: 'visitor' },
  ].map((actor) => ({ ...actor, directory: teams }));
  // With no database: a presentation has only the event and the directory to go by.
  const app = { settings: loadSettings({ data: scratchFolder() }, {}) };

  /** Presents made-up events to everyone, and counts the answers and the alike who got different ones. */
  function trial(type, { rooms, present }) {
    const contract = DomainEvent.options.find(({ shape }) => shape.type.value === type);
    const sample = samplerOf(contract, random, WORDS);
    const counts = { answers: 0, differences: 0 };
    for (let round = 0; round < SAMPLES; round += 1) {
      const event = { ...sample(), actor: random.oneOf(PEOPLE), requestKey: null, at: new Date(0) };
      const keyFor = viewerCacheKeys({ actor: event.actor, data: event.data });
      for (const room of new Set(attempt(() => rooms(event.data)) ?? [])) {
        const shared = new Map();
        for (const actor of actors) {
          const presented = attempt(() => present({ app, actor }, event, room));
          const answer = presented && JSON.stringify(presented).replace(RANDOM_MARK, '');
          const key = keyFor(actor);
          if (!shared.has(key)) shared.set(key, answer);
          else if (answer !== shared.get(key)) counts.differences += 1;
          if (answer) counts.answers += 1;
        }
      }
    }
    return counts;
  }

  /** A made-up event may lack what every real one has, such as a review's first version. */
  function attempt(work) {
    try {
      return work();
    } catch {
      return undefined;
    }
  }

  it.each(broadcasts.flatMap(Object.entries))('of %s is what each would get alone', (type, one) => {
    const { answers, differences } = trial(type, one);
    expect(differences).toBe(0);
    expect(answers).toBeGreaterThan(0);
  });

  it("is caught if it makes another use of the viewer's id", () => {
    const greeting = { rooms: () => ['reviews'], present: ({ actor }) => ({ hello: actor.id }) };
    expect(trial('review.added', greeting).differences).toBeGreaterThan(0);
  });
});
