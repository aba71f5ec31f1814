// `git push -o label=<name>` adds labels, and never removes one.

import { Labels } from '../../../../models/contracts/reviews/labels.ts';
import type { Outcome, Outcomes } from '../../../../models/db/records.ts';
import {
  MAX_LABELS,
  TOO_MANY_LABELS,
  uniqueLabels,
} from '../../../../models/rules/reviews/labels.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { findReview, loadReview } from '../reviews/index.ts';
import { saveLabels } from './commands.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    labelsAdded: { review: number; labels: string[] };
  }
}

export async function planLabels(ctx: Context, values: string[], review: number): Promise<Outcome> {
  const { data: labels, error } = Labels.safeParse(values);
  if (error) throw new BadRequest(error.issues.map(({ message }) => message).join(' '));
  if (labels.length === 0) throw new BadRequest('Name a label, as in -o label=bug.');
  const current = (await findReview(ctx, review))?.labels ?? [];
  if (labels.length > MAX_LABELS || uniqueLabels([...current, ...labels]).length > MAX_LABELS) {
    throw new BadRequest(TOO_MANY_LABELS);
  }
  return { kind: 'labelsAdded', data: { review, labels } };
}

export function recordLabelsAdded(_ctx: Context, added: Outcomes['labelsAdded']): FinalStep {
  return async (tx) => {
    const review = await loadReview(tx, added.review);
    await saveLabels(tx, review, uniqueLabels([...(review.labels ?? []), ...added.labels]));
  };
}
