import type { Filter } from 'mongodb';
import type { Period, ReviewFacts } from '../../../../models/contracts/feeds/insights.ts';
import { isHiddenRun } from '../../../../models/rules/automation/test-runs.ts';
import {
  type Calendar,
  calendarIn,
  type Days,
  lengthOf,
  MAX_DAYS,
} from '../../../../models/rules/feeds/calendar.ts';
import { daysBefore } from '../../../../models/rules/feeds/insights.ts';
import { knowsProject, visibleTo } from '../../../access/visibility.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { loadGroup, loadProject } from '../../people/index.ts';

export interface Subject {
  kind: 'project' | 'group';
  id: string;
}

/** The rows that a period's figures are made from, as the viewer may see them. */
export interface Selection {
  rows: ReviewFacts[];
  days: Days;
  calendar: Calendar;
}

/** Refuses a subject that the actor may not see. A group's reviews are those that its members wrote. */
function filterFor(ctx: Context, { kind, id }: Subject): Filter<ReviewFacts> {
  if (kind === 'project') return { 'projects.id': loadProject(ctx, id).id };
  return { author: { $in: [...ctx.actor.directory.membersOf(loadGroup(ctx, id).id)] } };
}

function asSeenBy(actor: Actor, facts: ReviewFacts): ReviewFacts {
  const { directory } = actor;
  return {
    ...facts,
    // A program answers within seconds, which would hide how long people take.
    responses: facts.responses.filter(({ user }) => !directory.serviceAccounts.has(user)),
    trials: facts.trials.filter(
      (trial) => !isHiddenRun(trial, directory, ({ id }) => knowsProject(actor, id)),
    ),
  };
}

export async function select(ctx: Context, subject: Subject, period: Period): Promise<Selection> {
  const filter = filterFor(ctx, subject);
  const { timeZone, ...days } = period;
  if (days.from > days.to) throw new BadRequest('The period ends before it begins.');
  if (lengthOf(days) > MAX_DAYS) throw new BadRequest('A period can be two years long at most.');

  const calendar = calendarIn(timeZone ?? 'UTC');
  await awaitProjections(ctx);
  const found = await ctx.db.reviewFacts.find({
    ...filter,
    ...visibleTo(ctx.actor),
    latest: { $gte: calendar.startOf(daysBefore(days).from) },
  });
  const rows = found.map((row) => asSeenBy(ctx.actor, row)).sort((a, b) => a.id - b.id);
  return { rows, days, calendar };
}
