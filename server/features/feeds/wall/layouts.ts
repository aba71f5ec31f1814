import type { WallLayout } from '../../../../models/contracts/feeds/wall.ts';
import { DEFAULT_LAYOUT } from '../../../../models/rules/feeds/wall.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { authorizeSharing } from './links.ts';

export async function loadLayout({ db }: Context, wall: string): Promise<WallLayout> {
  const { hidden, overdueHours } = (await db.wallLayouts.findOne({ wall })) ?? DEFAULT_LAYOUT;
  return { hidden, overdueHours };
}

export function saveLayout(ctx: Context, wall: string, layout: WallLayout): Promise<WallLayout> {
  authorizeSharing(ctx, wall);
  return transact(ctx, async (tx) => {
    await tx.db.wallLayouts.update({ wall }, { $set: layout }, { upsert: true });
    await tx.record({ type: 'wallLayout.updated', data: { wall, layout } });
    return layout;
  });
}

export function forgetLayout({ db }: Transaction, wall: string): Promise<number> {
  return db.wallLayouts.delete({ wall });
}
