import { PageConfig, type SiteView } from '../../../../models/contracts/people/site.ts';
import type { PageData } from '../../../../models/contracts/rendering.ts';
import { type Proof, requiresLogin } from '../../../access/authenticate.ts';
import { authorize } from '../../../access/policy.ts';
import { basePath, isReachableByOthers, publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { loadInstallation } from '../../../core/installation.ts';
import { providerNames } from '../sign-on/index.ts';
import { presentSession } from './sessions.ts';

export async function loadSite(ctx: Context): Promise<SiteView> {
  authorize(ctx.actor, 'site.manage');
  const { settings } = ctx.app;
  return {
    requireLogin: requiresLogin(ctx.app, await loadInstallation(ctx.db)),
    requireLoginIsFixed: settings.security.require_login !== undefined,
    reachable: isReachableByOthers(settings),
    userCount: await ctx.db.users.count({}),
  };
}

/** The link that opens the set-up page, or null once that is done. */
export async function setupLink(ctx: Context): Promise<string | null> {
  const { setupToken } = await loadInstallation(ctx.db);
  return setupToken && `${publicUrl(ctx.app.settings)}/setup?token=${setupToken}`;
}

export async function loadPageData(
  ctx: Context,
  proof: Proof | null,
): Promise<Omit<PageData, 'languages'>> {
  const { settings } = ctx.app;
  const [installation, session] = await Promise.all([
    loadInstallation(ctx.db),
    presentSession(ctx, proof),
  ]);
  return {
    user: session.user[0] ?? null,
    csrf: session.csrf,
    serverId: installation.id,
    basePath: basePath(settings),
    config: {
      url: publicUrl(settings),
      needsSetup: installation.setupToken !== null,
      security: { require_login: requiresLogin(ctx.app, installation) },
      providers: providerNames(settings),
      users: settings.users,
      reviews: PageConfig.shape.reviews.parse(settings.reviews),
      diffs: settings.diffs,
      workflow: settings.workflow,
      mail: { enabled: settings.mail.smtp_url !== undefined },
      mentions: settings.mentions,
      comments: { threading: settings.comments.threading },
      limits: {
        attachment_bytes: settings.limits.attachment_bytes,
        editor_bytes: settings.limits.editor_bytes,
      },
    },
  };
}
