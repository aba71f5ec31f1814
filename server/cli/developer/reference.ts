// Finds the review that a command is about.
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { call, loadReview } from './api.ts';
import * as clone from './clone.ts';
import type { ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { chooseLogin, type Login } from './logins.ts';

/** `12`, `#12`, `12/3` for a version, or the review's link. */
const REFERENCE = /^(?:#|\S+\/reviews\/)?(\d+)(?:\/v?(\d+))?\/?(?:[?#].*)?$/;

export const REVIEW_ARGUMENT = [
  '[id]',
  "the review's number or link, or <id>/<version> (default: this branch's review)",
] as const;

export interface Chosen {
  login: Login;
  review: ReviewView;
  /** The one that was named, or else the latest. */
  version: number;
}

/** One that was requested from the branch of that name, in the browser or at a former host. */
async function reviewFrom(login: Login, branch: string): Promise<number | undefined> {
  const name = clone.depotAmong(login, await clone.remoteUrls());
  if (!name) return undefined;
  const query = { kind: 'branch', keywords: branch };
  const { refs } = await call(login, 'GET /depots/:name/refs', { params: { name }, query });
  const [only, another] = refs.find((ref) => ref.name === branch)?.reviews ?? [];
  return another ? undefined : only;
}

async function reviewOfBranch(login: Login): Promise<number> {
  const branch = await clone.currentBranch();
  const id =
    branch && ((await clone.rememberedReview(login, branch)) ?? (await reviewFrom(login, branch)));
  if (id) return id;
  throw new Failure(
    'usage',
    `${branch ? `The branch ${branch} has no review. ` : ''}Name a review by its number.`,
  );
}

export async function chooseReview(
  reference: string | undefined,
  flags: ServerFlags,
): Promise<Chosen> {
  const [, named, wanted] = REFERENCE.exec(reference?.trim() ?? '') ?? [];
  if (reference !== undefined && !named)
    throw new Failure('usage', `${reference} is not a review's number or link.`);
  const login = chooseLogin(flags.server, await clone.remoteUrls());
  const review = await loadReview(login, named ? Number(named) : await reviewOfBranch(login));
  const version = Number(wanted ?? review.versions.length);
  if (!review.versions[version - 1])
    throw new Failure('refused', `Review ${review.id} has no version ${version}.`);
  return { login, review, version };
}

/** Whoever names no review means the code in front of them, so the review must hold just that. */
export async function chooseSeenReview(
  reference: string | undefined,
  flags: ServerFlags,
): Promise<Chosen> {
  const chosen = await chooseReview(reference, flags);
  const { review, version } = chosen;
  if (reference || !review.pending) return chosen;
  if (review.versions.at(-1)?.commit === (await clone.ask('rev-parse', 'HEAD'))) return chosen;
  throw new Failure(
    'refused',
    `This branch differs from version ${version} of review ${review.id}. Run waggle sync or waggle review first, or name ${review.id}/${version}.`,
  );
}
