import { ABOUT } from '../../features/admin/index.ts';
import { routeWith } from '../../http/route.ts';

/** Clients choose their calls by Swarm's version, so this names the one whose API Waggle serves. */
const VERSION = {
  apiVersions: [9, 10, 11],
  version: 'SWARM/2022.1/2268697 (2022/04/04)',
  year: '2022',
  waggle: ABOUT.version,
};

/** Under `/api`, and without an envelope in any version. */
export const versionRoutes = ['', '/v8', '/v9', '/v10', '/v11'].map((prefix) =>
  routeWith(`GET ${prefix}/version`, { summary: 'Name the API', open: true }, async () => VERSION),
);
