import type { ComponentType } from 'react';
import { matchRoutes, type RouteObject } from 'react-router';
import { ReviewPage } from '../features/reviews/review/ReviewPage.tsx';
import { CrashPage, NotFoundPage } from '../ui/ProblemPages.tsx';
import { Root, Shell } from './Shell.tsx';

/** A lazy route. Only the review page, which matters most, is in the main bundle. */
function page(path: string, load: () => Promise<ComponentType>): RouteObject {
  return { path, lazy: async () => ({ Component: await load() }) };
}

const pages = [
  page('/', async () => (await import('./HomePage.tsx')).HomePage),
  page('/login', async () => (await import('../features/people/auth/Login.tsx')).LoginRoute),
  page(
    '/reviews',
    async () => (await import('../features/reviews/list/ReviewsPage.tsx')).ReviewsPage,
  ),
  { path: '/reviews/:id/:versions?/:commit?', Component: ReviewPage },
  page('/changes/*', async () => (await import('./ChangesRoute.tsx')).ChangesRoute),
  page(
    '/files/*',
    async () => (await import('../features/repositories/files/FilesPage.tsx')).FilesPage,
  ),
  page(
    '/commits/:id',
    async () => (await import('../features/reviews/commits/CommitPage.tsx')).CommitPage,
  ),
  page('/edits', async () => (await import('../features/editing/editor/EditsPage.tsx')).EditsPage),
  page(
    '/edits/:id',
    async () => (await import('../features/editing/editor/EditPage.tsx')).EditPage,
  ),
  page(
    '/compare',
    async () => (await import('../features/repositories/changes/ComparePage.tsx')).ComparePage,
  ),
  page('/jobs', async () => (await import('../features/jobs/JobsPage.tsx')).JobsPage),
  page('/jobs/:id', async () => (await import('../features/jobs/JobPage.tsx')).JobPage),
  page(
    '/depots',
    async () => (await import('../features/repositories/depots/DepotsPage.tsx')).DepotsPage,
  ),
  page(
    '/depots/:name/:tab?',
    async () => (await import('../features/repositories/home/DepotHome.tsx')).DepotHome,
  ),
  page(
    '/depots/:name/reviews',
    async () => (await import('../features/reviews/list/DepotReviewsPage.tsx')).DepotReviewsPage,
  ),
  page(
    '/depots/:name/queue',
    async () => (await import('../features/reviews/queue/QueuePage.tsx')).QueuePage,
  ),
  page(
    '/activity',
    async () => (await import('../features/feeds/activity/ActivityPage.tsx')).ActivityPage,
  ),
  page(
    '/projects',
    async () => (await import('../features/people/projects/ProjectsPage.tsx')).ProjectsPage,
  ),
  page(
    '/projects/:id/:tab?/*',
    async () => (await import('../features/people/projects/ProjectPage.tsx')).ProjectPage,
  ),
  page(
    '/workflows',
    async () => (await import('../features/automation/workflows/WorkflowsPage.tsx')).WorkflowsPage,
  ),
  page(
    '/testdefinitions',
    async () =>
      (await import('../features/automation/definitions/DefinitionsPage.tsx')).DefinitionsPage,
  ),
  page(
    '/webhooks',
    async () => (await import('../features/feeds/webhooks/WebhooksPage.tsx')).WebhooksPage,
  ),
  page('/about', async () => (await import('./help/About.tsx')).AboutRoute),
  page('/api-reference', async () => (await import('./help/api/ApiPage.tsx')).ApiPage),
  page('/help/:page?', async () => (await import('./help/HelpPage.tsx')).HelpPage),
  page('/info/:tab?', async () => (await import('../features/admin/info/InfoPage.tsx')).InfoPage),
  page(
    '/groups',
    async () => (await import('../features/people/groups/GroupsPage.tsx')).GroupsPage,
  ),
  page(
    '/groups/:id/:tab?',
    async () => (await import('../features/people/groups/GroupPage.tsx')).GroupPage,
  ),
  page(
    '/users/:id',
    async () => (await import('../features/people/users/ProfilePage.tsx')).ProfilePage,
  ),
  page(
    '/users/:id/settings',
    async () => (await import('../features/people/settings/SettingsPage.tsx')).SettingsPage,
  ),
  page('/users', async () => (await import('../features/people/users/UsersPage.tsx')).UsersPage),
  page(
    '/account',
    async () => (await import('../features/people/account/AccountPage.tsx')).AccountPage,
  ),
  { path: '*', Component: NotFoundPage },
];

export const routes: RouteObject[] = [
  {
    Component: Root,
    ErrorBoundary: CrashPage,
    HydrateFallback: () => null,
    children: [
      page('/setup', async () => (await import('../features/people/auth/SetupPage.tsx')).SetupPage),
      page(
        '/login/oidc',
        async () => (await import('../features/people/auth/OidcPage.tsx')).OidcPage,
      ),
      page(
        '/join/:token',
        async () => (await import('../features/people/auth/JoinPage.tsx')).JoinPage,
      ),
      page(
        '/reset-password/:token?',
        async () => (await import('../features/people/auth/ResetPage.tsx')).ResetPage,
      ),
      page(
        '/unsubscribe/:key',
        async () =>
          (await import('../features/feeds/notifications/UnsubscribePage.tsx')).UnsubscribePage,
      ),
      page('/wall', async () => (await import('./WallRoute.tsx')).WallRoute),
      { Component: Shell, children: [{ ErrorBoundary: CrashPage, children: pages }] },
    ],
  },
];

/** Loads a page's code ahead of the router, whose first render then has the page. */
export async function loadPageAt(path: string): Promise<void> {
  const route = matchRoutes(routes, path)?.at(-1)?.route;
  if (typeof route?.lazy !== 'function') return;
  Object.assign(route, await route.lazy(), { lazy: undefined });
}
