import { stat } from 'node:fs/promises';
import { unindexed } from '../../../../models/db/unindexed.ts';
import type { Context } from '../../../core/context.ts';
import { messageOf } from '../../../core/errors.ts';
import { describeShortage } from '../../../core/free-space.ts';
import { attachmentPath } from '../../comments/index.ts';
import { checkDepot } from './agreement.ts';

export interface Finding {
  subject: string;
  problems: string[];
}

const LONGEST_TRANSACTION_SECONDS = 10;

async function checkDisk({ app }: Context): Promise<string[]> {
  await app.disks.measureDatabase();
  const shortage = await app.disks.shortage();
  return shortage?.isFull ? [`${describeShortage(shortage)} Pushes and uploads are refused.`] : [];
}

async function checkDatabase({ app }: Context): Promise<string[]> {
  const name = 'transactionLifetimeLimitSeconds';
  // A hosted database may refuse this command.
  const reply = await app.database.native
    .admin()
    .command({ getParameter: 1, [name]: 1 })
    .catch(() => null);
  return reply && reply[name] > LONGEST_TRANSACTION_SECONDS
    ? [
        `Set ${name} to ${LONGEST_TRANSACTION_SECONDS}. A killed server now blocks a review for ${reply[name]} s.`,
      ]
    : [];
}

async function checkAttachments(ctx: Context): Promise<string[]> {
  const problems: string[] = [];
  for (const { id, size } of await ctx.db.attachments.find({ looseSince: null })) {
    const file = await stat(attachmentPath(ctx, id)).catch(() => null);
    if (file?.size !== size) problems.push(`Attachment ${id} is ${file ? 'damaged' : 'missing'}.`);
  }
  return problems;
}

/** Checks the installation, part by part. A server may be running meanwhile. */
export async function* examine(ctx: Context): AsyncGenerator<Finding> {
  const depots = await ctx.db.depots.distinct('name', unindexed({ status: 'ready' }));
  const checks: Record<string, () => Promise<string[]>> = {
    Disk: () => checkDisk(ctx),
    MongoDB: () => checkDatabase(ctx),
    "Git's receive hook": () => ctx.app.depots.ping().then(() => []),
    Attachments: () => checkAttachments(ctx),
  };
  for (const name of depots.sort()) checks[`Depot ${name}`] = () => checkDepot(ctx, name);

  for (const [subject, check] of Object.entries(checks)) {
    yield { subject, problems: await check().catch((error: unknown) => [messageOf(error)]) };
  }
}
