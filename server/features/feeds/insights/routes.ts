import { Readable } from 'node:stream';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { InsightTable, Period } from '../../../../models/contracts/feeds/insights.ts';
import { insightsOf } from '../../../../models/rules/feeds/insights.ts';
import { type Context, Download, route } from '../../../http/route.ts';
import { isBackfilling } from './backfill.ts';
import { toCsv } from './csv.ts';
import { type Subject, select } from './queries.ts';
import { TABLES } from './tables.ts';

async function figures(
  ctx: Context,
  subject: Subject,
  period: Period,
): Promise<CallReply<'GET /projects/:id/insights'>> {
  // Asked first, so that a backfill which ends meanwhile cannot pass for complete figures.
  const isComplete = !(await isBackfilling(ctx));
  const { rows, days, calendar } = await select(ctx, subject, period);
  return { insights: insightsOf(rows, days, calendar), isComplete };
}

async function download(
  ctx: Context,
  { table, ...subject }: Subject & { table: InsightTable },
  period: Period,
): Promise<Download> {
  const bytes = Buffer.from(toCsv(TABLES[table](await select(ctx, subject, period))));
  const name = `${subject.id}-${table}-${period.from}-${period.to}.csv`;
  return new Download(name, bytes.length, Readable.from([bytes]));
}

export const insightRoutes = [
  route('GET /projects/:id/insights', (ctx, { params, query }) =>
    figures(ctx, { kind: 'project', ...params }, query),
  ),
  route('GET /groups/:id/insights', (ctx, { params, query }) =>
    figures(ctx, { kind: 'group', ...params }, query),
  ),
  route('GET /projects/:id/insights/:table', (ctx, { params, query }) =>
    download(ctx, { kind: 'project', ...params }, query),
  ),
  route('GET /groups/:id/insights/:table', (ctx, { params, query }) =>
    download(ctx, { kind: 'group', ...params }, query),
  ),
];
