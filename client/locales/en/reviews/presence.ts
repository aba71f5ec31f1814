export const presence = {
  presence: {
    title: 'Also here',
    here: '{{name}} is here.',
    reading: '{{name}} is reading {{file}}.',
    typing: '{{name}} is typing…',
    follow: 'Click to follow.',
    stop: 'Click to stop following.',
  },
} as const;
