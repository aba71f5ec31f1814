import { route } from '../../../http/route.ts';
import { editSettings, reloadSettings } from './commands.ts';
import { presentSettings } from './queries.ts';
import { sendTestMail } from './test-mail.ts';

export const settingsRoutes = [
  route('GET /settings', async (ctx) => ({ settings: presentSettings(ctx) })),

  route('GET /trackers', async ({ app }) => app.settings.trackers),

  route('PATCH /settings', async (ctx, { body }) => {
    await editSettings(ctx, body);
    return { settings: presentSettings(ctx) };
  }),

  route('POST /settings/reload', reloadSettings),

  route('POST /settings/testmail', async (ctx, { body }) => ({
    problem: await sendTestMail(ctx, body.to),
  })),
];
