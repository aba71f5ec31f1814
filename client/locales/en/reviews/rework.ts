export const rework = {
  update: {
    ontoBranch: 'Update onto {{branch}}',
    ontoParent: 'Update onto the commits that it builds on',
    about: 'Makes a new version with the same change on the newer files. Votes and approval stay.',
    resolve: 'How to resolve it',
    title: 'Resolve the conflict',
    files: 'These files conflict:',
    fetch: 'In your clone, fetch the review and rebase it:',
    push: 'Resolve the conflicts and finish the rebase, then push:',
    pushStack: 'Rebase the stack in your clone, resolve the conflicts, then push it again:',
  },
  stack: {
    title: 'Stack',
    parent: 'the commits that it builds on',
  },
  target: {
    about: 'Its own commits and its comments move. Votes, approval and test results do not.',
    aboutStack: 'The reviews that are built on it move too.',
    branch: 'Commit it to',
    change: 'Change branch',
  },
  copies: {
    menu: 'Revert or cherry-pick',
    revert: {
      action: 'Revert',
      about: 'Starts a review that undoes this. Nothing changes until that is committed.',
      branch: 'On branch',
    },
    'cherry-pick': {
      action: 'Cherry-pick',
      about: 'Starts a review that repeats this on another branch.',
      branch: 'Onto branch',
    },
    start: 'Start review',
  },
  suggested: {
    add: 'Add {{id}} as a reviewer',
    offer: '{{count}} suggested',
    files_one: 'Owns a file',
    files_other: 'Owns {{count}} files',
    lines_one: 'Last changed a line',
    lines_other: 'Last changed {{count}} lines',
  },
} as const;
