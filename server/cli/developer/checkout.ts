import type { Command } from 'commander';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import * as clone from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { paint, print, withoutControlCharacters } from './output.ts';
import { chooseReview } from './reference.ts';

async function checkNothingIsLost(branch: string, review: ReviewView, to: string): Promise<void> {
  const tip = await clone.ask('rev-parse', '--verify', '--quiet', `refs/heads/${branch}`);
  if (!tip || review.versions.some(({ commit }) => commit === tip)) return;
  if ((await clone.ask('merge-base', '--is-ancestor', tip, to)) !== null) return;
  throw new Failure(
    'refused',
    `The branch ${branch} has commits that the review lacks. Rename or delete it first.`,
  );
}

async function checkOut(reference: string, flags: ServerFlags): Promise<void> {
  await clone.checkInClone();
  const { login, review, version } = await chooseReview(reference, flags);
  const commit = review.versions[version - 1]?.commit ?? '';

  const source = [clone.cloneUrl(login, review.depot), `refs/reviews/${review.id}/${version}`];
  const { ok, stderr } = await clone.exchange(login, 'fetch', '--no-tags', ...source);
  if (!ok) throw new Failure('refused', stderr);
  const isEmpty = (await clone.ask('rev-parse', '--verify', '--quiet', 'HEAD')) === null;
  if (!isEmpty && (await clone.ask('merge-base', 'HEAD', commit)) === null) {
    throw new Failure(
      'refused',
      `Review ${review.id} is in ${review.depot}. Run this in a clone of that.`,
    );
  }

  const branch = `review/${review.id}`;
  await checkNothingIsLost(branch, review, commit);
  await clone.git('switch', '--force-create', branch, commit);
  await clone.rememberReview(login, branch, review.id);
  const { title } = splitDescription(review.description);
  print(flags, { review: review.id, version, branch, commit }, [
    `On ${paint('bold', branch)}, at version ${version}: ${withoutControlCharacters(title)}`,
  ]);
}

export function checkoutCommand(): Command {
  return developerCommand('checkout', 'Switch to a review, on the branch review/<id>', checkOut)
    .argument('<id>', "the review's number or link; <id>/<version> for an earlier version")
    .option(...SERVER_OPTION);
}
