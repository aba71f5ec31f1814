// The direction of imports inside `client/`, as rules for dependency-cruiser.

/** Each folder may import only those before it. Pages compose the areas before their own. */
const ORDER = [
  'locales',
  'api',
  'sync',
  'ui',
  'diff',
  'features/feeds',
  'features/comments',
  'features/jobs',
  'features/editing',
  'features/automation',
  'features/repositories',
  'features/reviews',
  'features/people',
  'features/admin',
  'app',
  'testing',
];

/** @type {import('dependency-cruiser').IForbiddenRuleType[]} */
export const clientRules = [
  ...ORDER.map((folder, index) => {
    const allowed = ORDER.slice(0, index + 1);
    return {
      name: `client-${folder.replace('/', '-')}`,
      comment: `client/${folder} may import only: ${allowed.join(', ')}.`,
      severity: /** @type {const} */ ('error'),
      from: { path: `^client/${folder}/`, pathNot: '\\.test\\.tsx?$' },
      to: { path: '^client/', pathNot: `^client/(${allowed.join('|')})/` },
    };
  }),
  {
    name: 'client-unlisted-folder',
    comment: 'Give the folder its place in ORDER, in scripts/import-rules/client.js.',
    severity: 'error',
    from: { path: '^client/[^/]+/', pathNot: `^client/(${ORDER.join('|')})/` },
    to: {},
  },
];
