import { type Command, Option } from 'commander';
import { Strategy } from '../../../models/contracts/repositories/strategies.ts';
import { call, loadReview } from './api.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { print, withoutControlCharacters } from './output.ts';
import { chooseSeenReview, REVIEW_ARGUMENT } from './reference.ts';

interface Flags extends ServerFlags {
  message?: string;
  strategy?: Strategy;
}

async function approve(reference: string | undefined, flags: Flags): Promise<void> {
  const { login, review, version } = await chooseSeenReview(reference, flags);
  const params = { id: review.id };
  await call(login, 'POST /reviews/:id/vote', { params, body: { vote: 'up', version } });
  if ('approved' in (await loadReview(login, review.id)).transitions) {
    await call(login, 'POST /reviews/:id/transitions', {
      params,
      body: { transition: 'approved', version },
    });
  }
  if (flags.message) {
    const body = { body: flags.message, context: { version } };
    await call(login, 'POST /reviews/:id/comments', { params, body });
  }
  const { requirements } = await call(login, 'GET /reviews/:id/requirements', { params });
  const unmet = requirements.filter(({ met }) => !met);
  print(flags, { review: review.id, version, requirements }, [
    `Voted up version ${version} of review ${review.id}.`,
    ...unmet.map(({ text }) => `  [ ] ${withoutControlCharacters(text)}`),
  ]);
}

async function commit(reference: string | undefined, flags: Flags): Promise<void> {
  const { login, review, version } = await chooseSeenReview(reference, flags);
  const { id, branch } = review;
  const { message: text, strategy } = flags;
  const body = { transition: 'approved:commit', version, text, strategy } as const;
  const { queued = false } = await call(login, 'POST /reviews/:id/transitions', {
    params: { id },
    body,
  });
  const landed = (await loadReview(login, id)).versions.findLast(({ pending }) => !pending);
  print(flags, { review: id, version, branch, queued, commit: landed?.commit ?? null }, [
    landed
      ? `Review ${id} is committed to ${branch}, as ${landed.commit.slice(0, 10)}.`
      : `Review ${id} is in the queue of ${branch}, and lands once its tests pass.`,
  ]);
}

export function approveCommand(): Command {
  return developerCommand(
    'approve',
    'Vote a review up, and approve it if it needs nothing more',
    approve,
  )
    .argument(...REVIEW_ARGUMENT)
    .option('-m, --message <text>', 'a comment to go with the vote')
    .option(...SERVER_OPTION);
}

export function commitCommand(): Command {
  const strategy = new Option('--strategy <name>', "how to commit (default: the review's)");
  return developerCommand('commit', "Commit a review, or put it in its branch's queue", commit)
    .argument(...REVIEW_ARGUMENT)
    .option('-m, --message <text>', "the commit message (default: the review's)")
    .addOption(strategy.choices(Strategy.options))
    .option(...SERVER_OPTION);
}
