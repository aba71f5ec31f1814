// Finds one moment of the database and of every depot, and holds no depot's lease for it.
// `repositories/depots/journal.ts` says why the two agree.
import type { ClientSession, Db } from 'mongodb';
import type { DepotInfo } from '../../../../models/contracts/repositories/depots.ts';
import type { Intent, JournalEntry } from '../../../../models/db/schemas/repositories.ts';
import type { Context } from '../../../core/context.ts';
import { messageOf, Unavailable } from '../../../core/errors.ts';
import { asUnavailable } from '../../../core/outages.ts';
import type { Copier } from '../../../depot/depot.ts';
import { withMoveJournal } from '../../repositories/index.ts';

type Copy = (dataFolder: string) => Promise<void>;

interface Moment {
  /** A snapshot session, which reads the database as it was at that moment. */
  session: ClientSession;
  /** For each depot, a function that copies it as it was at that moment. */
  copies: Copy[];
}

function notCopied(depot: string): (error: unknown) => never {
  return (error) => {
    throw (
      asUnavailable(error) ??
      new Unavailable(`The depot ${depot} cannot be backed up: ${messageOf(error)}`)
    );
  };
}

function readyDepots(db: Db, session?: ClientSession): Promise<DepotInfo[]> {
  return db
    .collection<DepotInfo>('depots')
    .find({ status: 'ready' }, { session, sort: { name: 1 } })
    .toArray();
}

/**
 * The commits of unfinished writes. Finishing one may need an upstream that is down, so the backup
 * includes what a restored server needs to finish it. No ref holds a merge that is being resolved.
 */
async function unsettledCommits(db: Db, session: ClientSession, depot: string): Promise<string[]> {
  const intent = await db.collection<Intent>('intents').findOne({ depot }, { session });
  const resolving = { depot, stop: { $exists: true }, 'ending.action': { $ne: 'shelve' } };
  const merges = await db.collection('edits').distinct('base', resolving, { session });
  return [...(intent?.moves.flatMap(({ to }) => to ?? []) ?? []), ...merges];
}

/** Null if a depot has become ready since the listing. */
async function copiesAt(
  db: Db,
  session: ClientSession,
  { backup, listed }: { backup: string; listed: ReadonlyMap<string, Copier> },
): Promise<Copy[] | null> {
  const entriesOf = (depot: string | null): Promise<JournalEntry[]> =>
    db
      .collection<JournalEntry>('moveJournal')
      .find({ depot, backup }, { session, sort: { number: 1 } })
      .toArray();
  // This first read fixes the session's time.
  if ((await entriesOf(null)).length === 0) throw new Unavailable('Another backup has taken over.');

  const copies: Copy[] = [];
  for (const { name, defaultBranch } of await readyDepots(db, session)) {
    const copier = listed.get(name);
    if (!copier) return null;
    const moves = (await entriesOf(name)).flatMap((entry) => entry.moves);
    const state = { moves, unsettled: await unsettledCommits(db, session, name), defaultBranch };
    copies.push((dataFolder) => copier(dataFolder, state).catch(notCopied(name)));
  }
  return copies;
}

export function findMoment(ctx: Context): Promise<Moment> {
  const { database, depots } = ctx.app;
  const db = database.native;
  const listed = new Map<string, Copier>();

  async function attempt(backup: string): Promise<Moment> {
    for (const { name } of await readyDepots(db)) {
      if (!listed.has(name)) listed.set(name, await depots.snapshot(name).catch(notCopied(name)));
    }
    const session = db.client.startSession({ snapshot: true });
    let copies: Copy[] | null = null;
    try {
      copies = await copiesAt(db, session, { backup, listed });
    } finally {
      if (!copies) await session.endSession();
    }
    return copies ? { session, copies } : attempt(backup);
  }
  return withMoveJournal(ctx, attempt);
}
