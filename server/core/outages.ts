// Tells transient failures, of the database or the disk, from bugs.
import { MongoError, MongoNetworkError, MongoServerSelectionError } from 'mongodb';
import { hasCode, messageOf, Unavailable } from './errors.ts';

/** What a member of a replica set answers while it stops, steps down or is cut off. */
const TRANSIENT_CODES = Object.values({
  ExceededTimeLimit: 262,
  HostUnreachable: 6,
  InterruptedAtShutdown: 11_600,
  InterruptedDueToReplStateChange: 11_602,
  NetworkTimeout: 89,
  NoSuchTransaction: 251,
  NotPrimaryNoSecondaryOk: 13_435,
  NotPrimaryOrSecondary: 13_436,
  NotWritablePrimary: 10_107,
  PrimarySteppedDown: 189,
  ShutdownInProgress: 91,
  SnapshotUnavailable: 246,
  WriteConcernFailed: 64,
});

function isDatabaseUnavailable(error: unknown): boolean {
  if (error instanceof MongoServerSelectionError || error instanceof MongoNetworkError) return true;
  if (!(error instanceof MongoError)) return false;
  return (
    TRANSIENT_CODES.includes(Number(error.code)) ||
    // A bulk write wraps the error that stopped it.
    ('errorResponse' in error && isDatabaseUnavailable(error.errorResponse)) ||
    error.hasErrorLabel('RetryableWriteError') ||
    error.hasErrorLabel('UnknownTransactionCommitResult')
  );
}

function isDiskFull(error: unknown): boolean {
  // Git and MongoDB report a full disk only in the message, without a code.
  const said = /No space left on device|Disk quota exceeded|available disk space/i;
  return hasCode(error, 'ENOSPC', 'EDQUOT') || said.test(messageOf(error));
}

/** Each names a known reason for the database to have stopped, if there is one. */
export const outageCauses = new Set<() => string | null>();

export function asUnavailable(error: unknown): Unavailable | null {
  if (isDiskFull(error)) {
    return new Unavailable("The server's disk is full. Try again once it has room.");
  }
  if (!isDatabaseUnavailable(error)) return null;
  const cause = [...outageCauses].map((name) => name()).find(Boolean);
  return new Unavailable(`The database is not answering. ${cause ?? 'Try again shortly.'}`);
}
