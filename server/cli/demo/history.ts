// Two made-up months for the charts. A real review takes a third of a second to make, so these
// exist only as rows of the insights and of the wall.

import type { ReviewFacts, Trial } from '../../../models/contracts/feeds/insights.ts';
import type { WallReview } from '../../../models/contracts/feeds/wall.ts';
import { DAY, HOUR, MINUTE } from '../../../models/rules/durations.ts';
import { withLatest } from '../../../models/rules/feeds/review-facts.ts';
import { CHART_SECONDS } from '../../../models/rules/feeds/wall-charts.ts';
import { now } from '../../core/clock.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { nextId } from '../../core/ids.ts';
import { transact } from '../../core/transact.ts';
import { addFacts, storeWallReview } from '../../features/feeds/index.ts';
import { MAIN } from './accounts.ts';

/** A month, and the one that it is compared with. */
const DAYS = 60;

/** A name that is repeated is chosen more often. */
const AUTHORS = ['demo-author', 'demo-author', 'demo-author', 'demo-reviewer', 'demo-maintainer'];
const REVIEWERS = ['demo-reviewer', 'demo-reviewer', 'demo-maintainer', 'demo-author'];

const VERBS = ['Calibrate', 'Log', 'Smooth', 'Chart', 'Back up', 'Check'];
const THINGS = ['the scales', 'brood warmth', 'humidity', 'night readings', 'the honey flow'];

/** How often each test flakes. */
const TESTS = { 'Demo tests': 0.04, 'Demo radio link': 0.14, 'Demo lint': 0 };

/** How long the demo's open reviews seem to have waited on the wall, oldest first. */
const WAITS = [3.5 * DAY, 27 * HOUR, 7.5 * HOUR, 2.5 * HOUR, 40 * MINUTE];

/** Park and Miller's generator, so that every demo has the same past. */
class Dice {
  #state = 20_260;

  share(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  oneOf(choices: readonly string[]): string {
    return choices[Math.floor(this.share() * choices.length)] ?? '';
  }

  /** Mostly near the low end, with a long tail, as waits and sizes are. */
  between(low: number, high: number): number {
    return Math.round(low * (high / low) ** this.share());
  }
}

function trialsAt(dice: Dice, round: number, time: number): Trial[] {
  return Object.entries(TESTS).map(([title, flakiness]) => ({
    ...{ test: title, title, scope: [], per: null, code: String(round), time },
    outcome: dice.share() < flakiness ? 'flaky' : 'pass',
  }));
}

/** `pace` stretches the waits: the team has been getting quicker. */
function pastReview(dice: Dice, requested: number, pace: number): ReviewFacts {
  const author = dice.oneOf(AUTHORS);
  const reviewers = REVIEWERS.filter((user) => user !== author);
  const lines = dice.between(6, 420);
  const rounds = 1 + Number(lines > 40) + Number(dice.share() < 0.25);
  const responses: ReviewFacts['responses'] = [];
  const trials: Trial[] = [];
  let time = requested;
  for (let round = 1; round <= rounds; round++) {
    trials.push(...trialsAt(dice, round, time + 5 * MINUTE));
    time += Math.round(dice.between(25 * MINUTE, 7 * HOUR) * pace);
    responses.push({ user: dice.oneOf(reviewers), round, time });
    time += dice.between(10 * MINUTE, 4 * HOUR);
  }
  const queueWait = dice.between(4 * MINUTE, 18 * MINUTE);
  return withLatest({
    ...{ id: 0, author, requested, responses, trials, queued: time, depot: MAIN.depot },
    title: `${dice.oneOf(VERBS)} ${dice.oneOf(THINGS)} (demo history)`,
    projects: [{ id: 'hive', branches: ['main'] }],
    commit: dice.share() < 0.9 ? { time: time + queueWait, lines, queueWait } : null,
  });
}

function pastReviews(end: number): ReviewFacts[] {
  const dice = new Dice();
  const reviews: ReviewFacts[] = [];
  for (let ago = DAYS; ago >= 0; ago--) {
    const day = new Date((end - ago * DAY) * 1000);
    const morning = day.setHours(8, 0, 0, 0) / 1000;
    const isWeekend = day.getDay() % 6 === 0;
    const count = isWeekend ? Number(dice.share() < 0.3) : dice.between(2, 7);
    for (let made = 0; made < count; made++) {
      reviews.push(
        pastReview(dice, morning + Math.round(dice.share() * 8 * HOUR), 0.7 + ago / DAYS),
      );
    }
  }
  return reviews.filter(({ latest }) => latest < end);
}

function onWall({ id, title, depot, projects, author, ...facts }: ReviewFacts): WallReview {
  return {
    ...{ id, title, depot, projects, people: [author], turns: [], tests: null, waitingSince: null },
    requested: facts.requested,
    reviewed: facts.responses[0]?.time ?? null,
    committed: facts.commit?.time ?? null,
    latest: facts.latest,
  };
}

async function ageWaits(tx: Transaction): Promise<void> {
  const oldestFirst = { sort: { waitingSince: 1, id: 1 }, limit: WAITS.length } as const;
  const waiting = await tx.db.wallReviews.find({ waitingSince: { $gte: 0 } }, oldestFirst);
  for (const [place, review] of waiting.entries()) {
    await storeWallReview(tx, review, { ...review, waitingSince: now() - (WAITS[place] ?? 0) });
  }
}

export async function seedHistory(ctx: Context): Promise<void> {
  const past = pastReviews(now());
  const first = await nextId(ctx, 'change', past.length);
  const rows = past.map((review, place) => ({ ...review, id: first + place }));
  await transact(ctx, async (tx) => {
    await addFacts(tx, rows);
    await ageWaits(tx);
    const charted = rows.filter(({ latest }) => latest > now() - CHART_SECONDS);
    for (const row of charted) await storeWallReview(tx, null, onWall(row));
  });
}
