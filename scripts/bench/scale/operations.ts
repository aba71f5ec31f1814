import { MAX_COUNT, PAGE_SIZE } from '../../../models/rules/rooms.ts';
import { now } from '../../../server/core/clock.ts';
import { itemAt } from '../../harness/random.ts';
import type { Browser, Query } from './browser.ts';
import { HOME, TEAMS, VIEWER } from './company.ts';
import { WORDS } from './words.ts';

/** One thing that a page waits for. */
export type Operation = [name: string, ask: (browser: Browser) => Promise<unknown>];

const me = VIEWER.username;
/** The least busy of the team. */
const colleague = itemAt(HOME.group.users, HOME.group.users.length - 1);
const project = HOME.project.id;

function wordsAt(...ranks: number[]): string {
  return ranks.map((rank) => itemAt(WORDS, rank - 1)).join(' ');
}

const NOWHERE = 'zyxqj';
const FAR_DOWN_SECONDS = 20 * 24 * 60 * 60;

const FILTERS: Record<string, Query> = {
  state: { state: ['needsRevision', 'rejected'] },
  author: { author: me },
  'rare author': { author: colleague },
  reviewer: { participants: me },
  'author or reviewer': { authorparticipants: me },
  project: { project },
  'project branch': { project: `${project}:release` },
  'five projects': { project: TEAMS.slice(0, 5).map((team) => team.project.id) },
  depot: { depot: HOME.depot },
  'depot and branch': { depot: HOME.depot, branch: 'release' },
  'project and author': { project, author: colleague },
  'common keyword': { keywords: wordsAt(20) },
  'rare keyword': { keywords: wordsAt(15_000) },
  'two keywords': { keywords: wordsAt(20, 30) },
  'absent keyword': { keywords: NOWHERE },
};

const SEARCHES: Record<string, string> = {
  'three letters': wordsAt(500).slice(0, 3),
  'a common word': wordsAt(20),
  'a rare word': wordsAt(15_000),
  'two words': wordsAt(20, 30),
  'three common words': wordsAt(3, 6, 9),
  'an absent word': NOWHERE,
  'a number': '5000',
};

const STREAMS: Record<string, string> = {
  global: 'global',
  personal: `personal-${me}`,
  user: `user-${me}`,
  project: `project-${project}`,
  group: `group-${HOME.group.id}`,
  review: 'review-2',
};

function room(label: string, name: string): Operation {
  return [label, (browser) => browser.enter(name)];
}

function call(label: string, path: string, query: Query): Operation {
  return [label, (browser) => browser.get(path, query)];
}

function lists(name: string, filter: Query): Operation[] {
  const page = { ...filter, max: PAGE_SIZE, maxCount: 0 };
  return [
    call(`Opened reviews, ${name}`, 'reviews', { ...page, tab: 'opened' }),
    call(`Closed reviews, ${name}`, 'reviews', { ...page, tab: 'closed' }),
    call(`Closed reviews by update, ${name}`, 'reviews', {
      ...page,
      tab: 'closed',
      resultOrder: 'updated',
    }),
  ];
}

function counters(name: string, filter: Query): Operation {
  const count = (browser: Browser, tab: string): Promise<unknown> =>
    browser.get('reviews', { ...filter, tab, max: 1, maxCount: MAX_COUNT });
  return [
    `Both counters, ${name}`,
    (browser) => Promise.all([count(browser, 'opened'), count(browser, 'closed')]),
  ];
}

export const OPERATIONS: Operation[] = [
  room('Reviews room, with both counters', 'reviews'),
  ...lists('no filter', {}),
  ...lists('far down', { after: 5000, afterSorted: now() - FAR_DOWN_SECONDS }).slice(1),
  ...Object.entries(FILTERS).flatMap(([name, filter]) => [
    ...lists(name, filter),
    counters(name, filter),
  ]),
  room('Dashboard', 'dashboard'),
  room('Count of your turns', `turns:${me}`),
  ...Object.entries(STREAMS).map(([name, stream]) => room(`Stream, ${name}`, `stream:${stream}`)),
  ...['global', `personal-${me}`].flatMap((stream) =>
    ['change', 'job'].map((type) =>
      call(`Stream ${stream}, only type ${type}`, 'activity', { stream, type, max: PAGE_SIZE }),
    ),
  ),
  call('Stream, far down', 'activity', { stream: 'global', after: 5000, max: PAGE_SIZE }),
  room('Wall, global', 'wall:global'),
  room('Wall, project', `wall:project-${project}`),
  room('Wall, group', `wall:group-${HOME.group.id}`),
  call('Changes', 'changes', {}),
  call('Changes, pending', 'changes', { status: 'pending' }),
  call('Changes, depot', 'changes', { path: HOME.depot }),
  call('Changes, user', 'changes', { user: me }),
  call('Changes, absent user', 'changes', { user: NOWHERE }),
  ...Object.entries(SEARCHES).map(([name, q]) => call(`Search, ${name}`, 'search', { q })),
];
