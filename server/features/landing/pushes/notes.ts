// Lines for the pusher's terminal.

import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import type { ProposedChange } from '../../repositories/index.ts';

const TITLE_LENGTH = 60;

export function announce(
  ctx: Context,
  headline: string,
  { change }: Pick<ProposedChange, 'change'>,
  page: string,
): string[] {
  const title = truncate(splitDescription(change.description).title, TITLE_LENGTH);
  return ['', `${headline}: ${title}`, `  ${publicUrl(ctx.app.settings)}${page}`, ''];
}

export function closedNotes({ id, state }: Review): string[] {
  if (state !== 'rejected' && state !== 'archived') return [];
  return [
    `Review ${id} is closed: it was ${state}. Nobody is asked to look until it is reopened.`,
    '',
  ];
}

export function leftOutNotes({ change: { branch } }: ProposedChange, count = 0): string[] {
  if (count === 0) return [];
  const commits = count === 1 ? '1 commit' : `${count} commits`;
  return [
    `It leaves out ${commits} that ${branch} has already had, squashed or before a rewrite.`,
    `To propose those again, first run: git rebase --force-rebase origin/${branch}`,
    '',
  ];
}
