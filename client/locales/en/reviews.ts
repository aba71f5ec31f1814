export const reviews = {
  reviews: {
    title: 'Reviews',
    tabs: { opened: 'Opened', closed: 'Closed' },
    empty: { opened: 'No opened reviews.', closed: 'No closed reviews.' },
    columns: {
      state: 'State',
      id: 'ID',
      description: 'Description',
      author: 'Author',
      branch: 'Branch',
      comments: 'Comments',
      votes: 'Votes',
      updated: 'Updated',
    },
    upVotes_one: '1 up vote',
    upVotes_other: '{{count}} up votes',
    downVotes_one: '1 down vote',
    downVotes_other: '{{count}} down votes',
  },
  change: {
    name: 'Change {{id}}',
    pending: 'shelved for',
    submitted: 'committed into',
    requestReview: 'Request review',
  },
} as const;
