export const labels = {
  labels: {
    title: 'Labels',
    none: 'None',
    edit: 'Edit labels',
    about: 'Type a name and press Enter, or choose one below.',
    add: 'Add {{name}}',
    more_one: '{{count}} more label',
    more_other: '{{count}} more labels',
    filter: 'Label',
    all: 'All labels',
  },
} as const;
