// The text that a review would leave in its branch's log.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Review, Version } from '../../../../models/contracts/reviews/reviews.ts';
import type { MessageText } from '../../../../models/rules/comments/passages.ts';
import { strategyOf } from '../../../../models/rules/landing/strategies.ts';
import { defaultMessage } from '../../../../models/rules/reviews/kept-commits.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Commit, Depot } from '../../../depot/depot.ts';
import { creditFor } from './commit.ts';
import { descriptionAt, type Moment } from './former-descriptions.ts';
import { versionNamed } from './queries.ts';
import { squashMessage, squashOnto } from './squash.ts';
import { foldedCommits } from './versions/missing-work.ts';

const BETWEEN_COMMITS = '\n\n---\n\n';
const CACHED_CHARACTERS = 5_000_000;
/** About what a commit holds beside its message. */
const COMMIT_CHARACTERS = 300;

interface Sources {
  /** Oldest first. */
  commits: Commit[];
  /** Those that a squash stands in for. */
  replaced: Commit[];
  /** Colleagues' commits of earlier versions, whose work the author has folded in. */
  folded: Commit[];
}

/** Versions are frozen, and each opening of a review needs this. */
const cache = new LRUCache<string, Sources>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ commits, folded }) =>
    [...commits, ...folded].reduce(
      (sum, { message }) => sum + message.length + COMMIT_CHARACTERS,
      1,
    ),
});

async function readSources(depot: Depot, review: Review, version: Version): Promise<Sources> {
  const { base, commit } = version;
  const commits = await depot.listCommits({ heads: [commit], excluding: base ? [base] : [] });
  const hasMerge = commits.some(({ parents }) => parents.length > 1);
  const squash = base && hasMerge ? await squashOnto(depot, version, base) : null;
  const replaced = squash && 'replaced' in squash ? squash.replaced : commits;
  return { commits, replaced, folded: await foldedCommits(depot, review) };
}

async function sourcesOf({ app }: Context, review: Review, number: number): Promise<Sources> {
  const version = versionNamed(review, 'version', number);
  const key = [review.depot, review.id, review.author, number, version.base, version.commit].join();
  const then = { ...review, versions: review.versions.slice(0, number) };
  const sources =
    cache.get(key) ?? (await readSources(app.depots.open(review.depot), then, version));
  cache.set(key, sources);
  return sources;
}

function joined(messages: readonly string[]): string {
  return messages.map((message) => message.trim()).join(BETWEEN_COMMITS);
}

function withDigest(message: string): MessageText {
  const text = `${message.trim()}\n`;
  return { text, digest: createHash('sha1').update(text).digest('hex') };
}

/** What a version would be committed with, in its branch's usual way. Kept commits are all in it. */
export async function messageOfVersion(
  ctx: Context,
  review: Review,
  number: number,
  moment: Moment = 'last',
): Promise<MessageText> {
  const { commits, replaced, folded } = await sourcesOf(ctx, review, number);
  const own = commits.map(({ message }) => message);
  const strategy = strategyOf(review, ctx.actor.directory);
  const isAsPushed = strategy === 'rebase' || strategy === 'fast-forward';
  if (isAsPushed || !review.versions[number - 1]?.pending) return withDigest(joined(own));

  const description = await descriptionAt(ctx, review, number, moment);
  const message = defaultMessage({ id: review.id, description }, strategy);
  if (strategy === 'merge') return withDigest(joined([message, ...own]));
  const [first, ...later] = replaced;
  if (!first) return withDigest(message);
  const { emails } = await creditFor(ctx, review, [first, ...later], review.author);
  return withDigest(squashMessage(message, [...replaced, ...folded], emails));
}

/** `among` holds the messages of all the version's commits. */
export async function messageOfCommit(
  ctx: Context,
  review: Review,
  number: number,
  commit: string,
): Promise<MessageText & { among: string }> {
  const { commits } = await sourcesOf(ctx, review, number);
  const found = commits.find(({ id }) => id === commit);
  if (!found) throw new NotFound(`That version of review ${review.id} has no commit ${commit}.`);
  return { ...withDigest(found.message), among: joined(commits.map(({ message }) => message)) };
}
