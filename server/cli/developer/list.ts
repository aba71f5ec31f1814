import type { Command } from 'commander';
import type { DashboardEntry } from '../../../models/contracts/reviews/dashboard.ts';
import type { Turn, TurnReason } from '../../../models/contracts/reviews/readiness.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { truncate } from '../../../models/rules/truncate.ts';
import { call } from './api.ts';
import { remoteUrls, reviewUrl } from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { chooseLogin } from './logins.ts';
import { paint, print, withoutControlCharacters } from './output.ts';

interface ListFlags extends ServerFlags {
  all?: boolean;
}

type Row = DashboardEntry & { url: string; turn: Turn | null };

const TITLE_LENGTH = 70;

const REASONS: Record<TurnReason, string> = {
  asked: 'review requested',
  askedAgain: 'another look requested',
  mentioned: 'mentioned',
  replied: 'answered',
  commented: 'commented on',
  votedUp: 'voted up',
  votedDown: 'voted down',
  needsRevision: 'revision requested',
  approved: 'approved',
  testFailed: 'a test failed',
  commitFailed: 'the commit failed',
  conflict: 'it has a conflict',
  handedOver: 'handed over',
  voteNeeded: 'needs your vote',
  approvalNeeded: 'needs your approval',
  byHand: 'passed to you',
};

function waited({ since }: Turn): string {
  const minutes = Math.max(0, Math.floor((Date.now() / 1000 - since) / 60));
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} days`;
}

function linesOf({ id, description, url, turn, stateLabel, author }: Row): string[] {
  const title = truncate(splitDescription(description).title, TITLE_LENGTH);
  const status = turn
    ? paint('yellow', `${REASONS[turn.reason]}${turn.by ? ` by ${turn.by}` : ''}, ${waited(turn)}`)
    : withoutControlCharacters(`${stateLabel}, by ${author}`);
  return [
    `${paint('bold', `${id}`)}  ${withoutControlCharacters(title)}`,
    `  ${status}  ${paint('dim', url)}`,
  ];
}

async function listReviews(flags: ListFlags): Promise<void> {
  const login = chooseLogin(flags.server, await remoteUrls());
  const since = ({ turn }: Row): number => turn?.since ?? Number.MAX_SAFE_INTEGER;
  const reviews = (await call(login, 'GET /reviews/dashboard', {})).reviews
    .map((review) => ({
      ...review,
      url: reviewUrl(login, review.id),
      turn: review.turns.find(({ user }) => user === login.user) ?? null,
    }))
    .filter(({ turn }) => turn || flags.all)
    .sort((one, other) => since(one) - since(other));
  print(flags, { reviews }, reviews.length > 0 ? reviews.flatMap(linesOf) : ['Nothing needs you.']);
}

export function listCommand(): Command {
  return developerCommand(
    'list',
    'Show the reviews that need you, longest waiting first',
    listReviews,
  )
    .option('--all', 'also the open reviews where it is not your turn')
    .option(...SERVER_OPTION);
}
