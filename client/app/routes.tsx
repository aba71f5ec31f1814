import type { ComponentType } from 'react';
import { createBrowserRouter, type RouteObject } from 'react-router';
import { basePath } from '../api/base-path.ts';
import { LoginRoute } from '../features/auth/Login.tsx';
import { AboutRoute } from '../features/help/About.tsx';
import { ReviewPage } from '../features/review/ReviewPage.tsx';
import { CrashPage, NotFoundPage } from './ProblemPages.tsx';
import { Root, Shell } from './Shell.tsx';

/** A page's code loads when it is first visited. That of a review, the main job, comes at once. */
function page(path: string, load: () => Promise<ComponentType>): RouteObject {
  return { path, lazy: async () => ({ Component: await load() }) };
}

const pages = [
  page('/', async () => (await import('../features/home/HomePage.tsx')).HomePage),
  { path: '/login', Component: LoginRoute },
  page('/reviews', async () => (await import('../features/reviews/ReviewsPage.tsx')).ReviewsPage),
  { path: '/reviews/:id/:versions?', Component: ReviewPage },
  page(
    '/changes/*',
    async () => (await import('../features/changes/ChangesRoute.tsx')).ChangesRoute,
  ),
  page('/files/*', async () => (await import('../features/files/FilesPage.tsx')).FilesPage),
  page('/edits', async () => (await import('../features/editor/EditsPage.tsx')).EditsPage),
  page('/edits/:id', async () => (await import('../features/editor/EditPage.tsx')).EditPage),
  page('/compare', async () => (await import('../features/changes/ComparePage.tsx')).ComparePage),
  page('/jobs', async () => (await import('../features/jobs/JobsPage.tsx')).JobsPage),
  page('/jobs/:id', async () => (await import('../features/jobs/JobPage.tsx')).JobPage),
  page('/depots', async () => (await import('../features/depots/DepotsPage.tsx')).DepotsPage),
  page(
    '/activity',
    async () => (await import('../features/activity/ActivityPage.tsx')).ActivityPage,
  ),
  page(
    '/projects',
    async () => (await import('../features/projects/ProjectsPage.tsx')).ProjectsPage,
  ),
  page(
    '/projects/:id/:tab?/*',
    async () => (await import('../features/projects/ProjectPage.tsx')).ProjectPage,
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
    async () => (await import('../features/webhooks/WebhooksPage.tsx')).WebhooksPage,
  ),
  { path: '/about', Component: AboutRoute },
  page('/api-reference', async () => (await import('../features/help/api/ApiPage.tsx')).ApiPage),
  page('/help/:page?', async () => (await import('../features/help/HelpPage.tsx')).HelpPage),
  page('/info/:tab?', async () => (await import('../features/info/InfoPage.tsx')).InfoPage),
  page('/groups', async () => (await import('../features/groups/GroupsPage.tsx')).GroupsPage),
  page(
    '/groups/:id/:tab?',
    async () => (await import('../features/groups/GroupPage.tsx')).GroupPage,
  ),
  page('/users/:id', async () => (await import('../features/users/ProfilePage.tsx')).ProfilePage),
  page(
    '/users/:id/settings',
    async () => (await import('../features/settings/SettingsPage.tsx')).SettingsPage,
  ),
  page('/users', async () => (await import('../features/users/UsersPage.tsx')).UsersPage),
  page('/account', async () => (await import('../features/account/AccountPage.tsx')).AccountPage),
  { path: '*', Component: NotFoundPage },
];

export const routes: RouteObject[] = [
  {
    Component: Root,
    ErrorBoundary: CrashPage,
    HydrateFallback: () => null,
    children: [
      page('/setup', async () => (await import('../features/auth/SetupPage.tsx')).SetupPage),
      page('/login/oidc', async () => (await import('../features/auth/OidcPage.tsx')).OidcPage),
      page('/join/:token', async () => (await import('../features/auth/JoinPage.tsx')).JoinPage),
      page(
        '/reset-password/:token?',
        async () => (await import('../features/auth/ResetPage.tsx')).ResetPage,
      ),
      page(
        '/unsubscribe/:key',
        async () => (await import('../features/notifications/UnsubscribePage.tsx')).UnsubscribePage,
      ),
      page('/wall', async () => (await import('../features/wall/WallPage.tsx')).WallPage),
      { Component: Shell, children: [{ ErrorBoundary: CrashPage, children: pages }] },
    ],
  },
];

export const router = createBrowserRouter(routes, { basename: basePath || '/' });
