export const queue = {
  commitQueue: {
    title: 'Commit queue',
    empty: 'No review is waiting.',
    aboutEmpty:
      'A review with a blocking test waits here when it is committed, until the test has passed on the very files that will land.',
    columns: { place: 'Place', review: 'Review', wait: 'Lands in', actions: 'Actions' },
    states: {
      waiting: 'Waiting',
      testing: 'Testing',
      passed: 'Passed',
      failing: 'Failing',
      conflicting: 'Conflicts',
    },
    about: {
      waiting: 'It waits for its tests to start.',
      testing: 'Its tests are running.',
      passed: 'It has passed, and waits for those ahead.',
      failing: 'It failed on top of those ahead. It is tested again if one of them fails.',
      conflicting: 'It conflicts with one ahead, and stays only if that one fails.',
    },
    wait: {
      unknown: 'unknown',
      soon: 'under a minute',
      minutes_one: 'about a minute',
      minutes_other: 'about {{count}} minutes',
      hours_one: 'about an hour',
      hours_other: 'about {{count}} hours',
    },
    queued: 'In the commit queue.',
    place: 'Number {{place}} of {{count}} in the commit queue.',
    landsIn: 'It should land in {{wait}}.',
    leave: 'Take it out',
    remove: 'Take review {{id}} out of the queue',
    toFront: 'Move review {{id}} to the front',
    commitStack: 'Commit up to here',
    seeRun: 'Open the test run',
  },
} as const;
