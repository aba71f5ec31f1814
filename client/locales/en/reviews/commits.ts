export const commits = {
  commits: {
    title: 'Commits',
    count_one: '{{count}} commit',
    count_other: '{{count}} commits',
    undone_one:
      'These commits also change {{paths}} and put it back. The diff does not show that, but it stays in the history unless they are squashed.',
    undone_other:
      'These commits also change {{count}} files and put them back: {{paths}}. The diff does not show that, but it stays in the history unless they are squashed.',
    shown: 'The commit on screen',
    place: 'Commit {{number}} of {{total}}',
    whole: 'Show all commits together',
    previous: 'Previous commit',
    next: 'Next commit',
    quote: 'On `{{place}}` in commit {{commit}}:',
    download: {
      title: 'Download',
      diff: 'Diff, for git apply',
      patch: 'Patches, for git am',
    },
    noId: 'A commit id has 7 to 64 hex digits.',
    unknown: 'No commit starts with {{id}}.',
    aboutUnknown: 'It may not have been pushed yet, or you may lack access to it.',
    several: 'Several commits start with {{id}}',
    shownIn: 'Shown in',
    strategy: 'Method',
    names: {
      squash: 'Squash',
      rebase: 'Rebase',
      merge: 'Merge commit',
      'fast-forward': 'Fast-forward',
    },
    about: {
      squash: 'The review becomes one commit on {{branch}}, credited to its author.',
      rebase: 'Each commit goes on top of {{branch}}, with its own author and message.',
      merge: 'A merge commit joins these commits to {{branch}}.',
      'fast-forward':
        'These very commits land, with their signatures. They must stand on the head of {{branch}}.',
    },
  },
} as const;
