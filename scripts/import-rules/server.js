// The direction of imports outside `client/`, as rules for dependency-cruiser.

/** An area imports only those before it. */
const AREAS = [
  'people',
  'jobs',
  'repositories',
  'reviews',
  'comments',
  'landing',
  'editing',
  'automation',
  'feeds',
  'admin',
];

const BASE = ['models', 'server/core'];
const INFRASTRUCTURE = [...BASE, 'server/(access|depot|http|queue|mail|outbound|syntax|threads)'];

/** What each folder may import of the project, beside itself. */
const MAY_IMPORT = {
  'models/contracts': [],
  'models/rules': ['models/contracts'],
  'models/db': ['models'],
  client: ['models/(contracts|rules)'],
  realtime: ['models'],
  'server/core': ['models'],
  'server/access': BASE,
  'server/depot': BASE,
  'server/embedded': BASE,
  'server/outbound': BASE,
  'server/syntax': BASE,
  'server/threads': BASE,
  'server/http': [...BASE, 'server/access'],
  'server/queue': [...BASE, 'server/access'],
  'server/mail': [...BASE, 'server/queue'],
  'server/features': [...INFRASTRUCTURE, 'realtime'],
  'server/compat': ['models/contracts', 'server/(core|http|features)'],
  'server/wiring': [...INFRASTRUCTURE, 'realtime', 'server/(features|compat)'],
};

/** @typedef {import('dependency-cruiser').IRegularForbiddenRuleType} Rule */

/**
 * @param {string} name
 * @param {string} comment
 * @param {Rule['from']} from
 * @param {Rule['to']} to
 * @returns {Rule}
 */
function forbid(name, comment, from, to) {
  return { name, comment, severity: 'error', from, to };
}

export const serverRules = [
  ...Object.entries(MAY_IMPORT).map(([folder, others]) =>
    forbid(
      `layer-${folder.replace('/', '-')}`,
      `${folder} may import only: ${[folder, ...others].join(', ')}.`,
      { path: `^${folder}/` },
      { dependencyTypes: ['local'], pathNot: `^(${[folder, ...others].join('|')})/` },
    ),
  ),
  forbid(
    'runs-in-the-browser',
    "The browser has none of Node's modules.",
    { path: '^(client|models/(contracts|rules))/' },
    { dependencyTypes: ['core'] },
  ),
  ...AREAS.map((area, index) =>
    forbid(
      `area-${area}`,
      `Of other areas, ${area} may import only the index.ts of those before it.`,
      { path: `^server/features/${area}/` },
      {
        path: '^server/features/[^/]+/',
        pathNot: `^server/features/(${area}/|(${AREAS.slice(0, index).join('|')})/index\\.ts$)`,
      },
    ),
  ),
  forbid(
    'unlisted-area',
    'Give the area its place in AREAS, in scripts/import-rules/server.js.',
    { path: '^server/features/[^/]+/', pathNot: `^server/features/(${AREAS.join('|')})/` },
    {},
  ),
  forbid(
    'feature-index',
    'Import another feature of the same area through its index.ts.',
    { path: '^server/features/([^/]+)/([^/]+)/' },
    { path: '^server/features/$1/[^/]+/', pathNot: '^server/features/$1/($2/|[^/]+/index\\.ts$)' },
  ),
  forbid(
    'area-index',
    "From outside, import an area through its index.ts, or a feature's declaration.",
    { path: '^server/', pathNot: '^server/features/' },
    {
      path: '^server/features/[^/]+/',
      pathNot: '^server/features/[^/]+/index\\.ts$|/feature\\.ts$',
    },
  ),
];
