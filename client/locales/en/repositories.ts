export const repositories = {
  locks: {
    menu: 'Locked files',
    title: 'Locked files in {{name}}',
    empty: 'No file is locked.',
    aboutLocking: 'A lock tells the others that you are changing a file that cannot be merged.',
    heldBy: 'Locked by <user/>',
    unlock: 'Unlock',
    break: 'Break lock',
    breakTitle: 'Break this lock?',
    aboutBreaking: '{{user}} may have changes to {{path}} that are not pushed yet.',
  },
} as const;
