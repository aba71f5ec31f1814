import type { PageConfig, SessionUser } from '../../models/contracts/site.ts';

const { dataset } = document.body;

/** What the server wrote onto `<body>`, so that the app starts without a call. */
export const pageData = {
  config: JSON.parse(dataset.config ?? '{}') as PageConfig,
  user: JSON.parse(dataset.user ?? 'null') as SessionUser | null,
  csrf: dataset.csrf || null,
  serverId: dataset.serverId ?? '',
};
