import type { AuditEntry, AuditQuery } from '../../../../models/contracts/feeds/audit.ts';
import { searchPattern } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { MAX_PAGE, PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { authorize } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';

export async function listAudit({ actor, db }: Context, query: AuditQuery): Promise<AuditEntry[]> {
  authorize(actor, 'site.manage');
  const { kind, user, name, after, max = PAGE_SIZE } = query;
  const filter = {
    ...visibleTo(actor),
    ...(kind && { kind }),
    ...(user && { user }),
    ...(name && { name: new RegExp(searchPattern(name).source, 'i') }),
    ...(after && { id: { $lt: after } }),
  };
  const rows = await db.audit.find(filter, { sort: { id: -1 }, limit: Math.min(max, MAX_PAGE) });
  return rows.map(({ key, facts, projects, ...entry }) => entry);
}
