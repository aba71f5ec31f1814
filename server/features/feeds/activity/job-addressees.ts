import type { JobValues } from '../../../../models/contracts/jobs/jobs.ts';
import { loadSpec } from '../../../../models/db/job-spec.ts';
import { newMentions } from '../../../../models/rules/comments/mentions.ts';
import { isAutomatic } from '../../../../models/rules/jobs/jobs.ts';
import type { Context } from '../../../core/context.ts';
import { lookUpPrincipals } from '../../people/index.ts';
import { resolveMentions } from '../../reviews/index.ts';

/** Whom a job's new values assign or mention. Any one-word field that names an account assigns. */
export async function jobAddressees(
  ctx: Context,
  before: JobValues,
  after: JobValues,
): Promise<string[]> {
  const { fields } = await loadSpec(ctx);
  const changed = fields.filter(
    (field) => !isAutomatic(field) && after[field.code] !== before[field.code],
  );
  const words = changed.flatMap(({ code, dataType }) =>
    dataType === 'word' ? String(after[code] ?? '') : [],
  );
  const find = await lookUpPrincipals(ctx, words);
  const mentions = changed.flatMap(({ code }) =>
    newMentions(String(before[code] ?? ''), String(after[code] ?? '')),
  );
  const mentioned = await resolveMentions(ctx, { projects: [] }, mentions);
  return [...words.flatMap((word) => find(word) ?? []), ...mentioned.map(({ id }) => id)].filter(
    (id) => id !== ctx.actor.id,
  );
}
