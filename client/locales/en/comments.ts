export const comments = {
  comments: {
    title: 'Comments',
    count_one: '1 comment',
    count_other: '{{count, number}} comments',
    empty: 'No comments yet. Write one here, or click a line number in the files.',
    write: { comment: 'Write a comment', reply: 'Write a reply' },
    hint: 'Markdown works. Ctrl+Enter posts.',
    post: 'Post',
    reply: 'Reply',
    logIn: 'Log in to comment',
    sending: 'Sending…',
    waiting: 'Waiting for the connection…',
    notPosted: 'Not posted. {{reason}}',
    outdated: 'Outdated',
    onBase: 'On a removed line',
    writtenOn: 'Line {{line}} of version {{version}}',
  },
} as const;
