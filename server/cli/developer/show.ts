import type { Command } from 'commander';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { pathInBranch, placeName } from '../../../models/rules/repositories/depot-path.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { EVERYTHING } from '../../../models/rules/reviews/review-page.ts';
import { call } from './api.ts';
import { reviewUrl } from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { paint, print, withoutControlCharacters } from './output.ts';
import { chooseReview, REVIEW_ARGUMENT } from './reference.ts';

function section(title: string, lines: readonly string[]): string[] {
  const indented = lines.map((line) => `  ${withoutControlCharacters(line)}`);
  return lines.length > 0 ? ['', paint('bold', title), ...indented] : [];
}

function reviewersOf({ participantsData, author }: ReviewView): string[] {
  return Object.entries(participantsData).flatMap(([id, part]) => {
    if (id === author) return [];
    const vote = 'vote' in part ? part.vote : undefined;
    if (!vote) return id;
    return `${id} voted ${vote.value > 0 ? 'up' : 'down'} on version ${vote.version}`;
  });
}

async function show(reference: string | undefined, flags: ServerFlags): Promise<void> {
  const { login, review, version } = await chooseReview(reference, flags);
  const { id, stateLabel, author, versions, requirements } = review;
  const query = { to: version, max: EVERYTHING };
  const { files } = await call(login, 'GET /reviews/:id/files', { params: { id }, query });
  const { title, body } = splitDescription(review.description);
  const url = reviewUrl(login, id);
  const facts = `${stateLabel}, by ${author}, for ${placeName(review)}. Version ${version} of ${versions.length}.`;
  print(flags, { review, version, files, url }, [
    paint('bold', `${id}  ${title}`),
    withoutControlCharacters(facts),
    paint('dim', url),
    ...(body.trim() ? ['', withoutControlCharacters(body.trim())] : []),
    ...section(
      'Requirements',
      requirements.map(({ met, text }) => `[${met ? 'x' : ' '}] ${text}`),
    ),
    ...section('Reviewers', reviewersOf(review)),
    ...section(
      'Files',
      files.map(
        ({ action, depotFile }) => `${action}  ${pathInBranch(review, depotFile) ?? depotFile}`,
      ),
    ),
  ]);
}

export function showCommand(): Command {
  return developerCommand(
    'show',
    'Show a review: what it still needs, its votes and its files',
    show,
  )
    .argument(...REVIEW_ARGUMENT)
    .option(...SERVER_OPTION);
}
