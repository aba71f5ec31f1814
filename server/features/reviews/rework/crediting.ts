import { withCoAuthors } from '../../../../models/rules/reviews/descriptions.ts';
import { coAuthorTrailer } from '../../../../models/rules/reviews/trailers.ts';
import type { Identity } from '../../../depot/depot.ts';

/** A message with a trailer for each of `people` but its commit's author. */
export function crediting(message: string, people: readonly Identity[], author: Identity): string {
  const others = people.filter(({ email }) => email.toLowerCase() !== author.email.toLowerCase());
  return withCoAuthors(message, others.map(coAuthorTrailer));
}
