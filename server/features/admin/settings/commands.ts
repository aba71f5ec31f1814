import type { SettingsEdit } from '../../../../models/contracts/admin/settings.ts';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { SharedSettings } from '../../../../models/db/schemas/system.ts';
import { changesBetween, leavesOf } from '../../../../models/rules/facts.ts';
import { changeAccess, loadDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { loadInstallation, updateInstallation } from '../../../core/installation.ts';
import { NOTHING_SHARED, SEALED_KEY } from '../../../core/settings/configuration.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { factsOfSettings } from './queries.ts';
import { editedSmtpUrl } from './smtp-url.ts';

type Chosen = SharedSettings['chosen'];

/** An empty value unsets these settings. */
const OPTIONAL = ['mail.smtp_url', 'mail.sender'];

interface Revision {
  type: 'settings.updated' | 'settings.reloaded';
  shared: SharedSettings;
  after: Settings;
}

/** Stores what `revise` makes of the settings, and returns the keys that changed. */
async function share(
  ctx: Context,
  revise: (shared: SharedSettings, before: Settings) => Revision | Promise<Revision>,
): Promise<string[]> {
  async function store(tx: Transaction): Promise<string[]> {
    const { settings: stored = NOTHING_SHARED } = await loadInstallation(tx.db);
    const before = tx.app.configuration.combine(stored.chosen);
    const { type, shared, after } = await revise(stored, before);
    const changes = changesBetween(factsOfSettings(before), factsOfSettings(after));
    const settings = { ...shared, revision: stored.revision + 1 };
    await updateInstallation(tx.db, { settings });
    await changeAccess(tx);
    await tx.record({ type, data: { changes } });
    return changes.map(({ field }) => field);
  }
  const changed = await transactOnDirectory(ctx, store);
  // Apply the new settings in this process before answering.
  await loadDirectory(ctx.app);
  return changed;
}

function choicesIn(edit: SettingsEdit, before: Settings): Chosen {
  const { smtp_password, ...mail } = edit.mail ?? {};
  if (smtp_password !== undefined || mail.smtp_url !== undefined) {
    mail.smtp_url = editedSmtpUrl(before.mail.smtp_url, edit.mail);
  }
  return leavesOf({ ...edit, mail }).map(([key, value]) => {
    const origin = before.given.get(key)?.origin;
    if (origin) throw new Conflict(`The setting ${key} is fixed by ${origin}. Change it there.`);
    return { key, value };
  });
}

async function asStored({ app }: Context, { key, value }: Chosen[number]): Promise<Chosen[number]> {
  return { key, value: key === SEALED_KEY ? await app.secrets.seal(key, String(value)) : value };
}

export async function editSettings(ctx: Context, edit: SettingsEdit): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  await share(ctx, async (shared, before) => {
    const choices = choicesIn(edit, before);
    const filled = choices.filter(({ key, value }) => value !== '' || !OPTIONAL.includes(key));
    const chosen = [
      ...shared.chosen.filter(({ key }) => !choices.some((choice) => choice.key === key)),
      ...(await Promise.all(filled.map((choice) => asStored(ctx, choice)))),
    ];
    const after = ctx.app.configuration.combine(chosen);
    // Whoever runs the mail server gets the links that reset passwords.
    if (after.mail.smtp_url !== before.mail.smtp_url) authorize(ctx.actor, 'site.grant');
    return { type: 'settings.updated', shared: { ...shared, chosen }, after };
  });
}

/** Validates the file first, so that no process drops its settings for a bad one. */
export async function reloadSettings(ctx: Context): Promise<CallReply<'POST /settings/reload'>> {
  authorize(ctx.actor, 'site.manage');
  const { configuration, settings, heartbeat } = ctx.app;
  const { given } = settings.reread();
  const changed = await share(ctx, (shared) => ({
    type: 'settings.reloaded',
    shared: { ...shared, reloads: shared.reloads + 1 },
    after: configuration.combine(shared.chosen, given),
  }));
  await heartbeat.beat();
  return { changed, awaitsRestart: configuration.awaitsRestart };
}
