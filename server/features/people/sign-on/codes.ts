// Checks the codes of an authenticator app (RFC 6238), and the recovery codes that stand in for it.
import { randomBytes } from 'node:crypto';
import type { SecondFactorRecord } from '../../../../models/db/schemas/people.ts';
import { digest } from '../../../access/secrets.ts';
import { now } from '../../../core/clock.ts';
import type { App, Context } from '../../../core/context.ts';
import { invalidField, TooManyRequests } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';

/** One step either way, for a slow hand or a clock that is off. */
const DRIFT_SECONDS = 30;
const APP_CODE = /^\d{6}$/;
const RECOVERY_CODES = 10;
/** 80 bits, which need neither a slow hash nor a limit on guesses. */
const RECOVERY_BYTES = 10;
const FREE_TRIES = 5;
const FIRST_PAUSE_SECONDS = 60;
const LONGEST_PAUSE_SECONDS = 60 * 60;

export function purposeOf(user: string): string {
  return `totp:${user}`;
}

/** Codes are shown in groups, and some keyboards type full-width digits. */
function plain(code: string): string {
  return code.normalize('NFKC').replace(/[\s-]/g, '').toLowerCase();
}

export function newRecoveryCodes(): { codes: string[]; hashes: string[] } {
  const bare = Array.from({ length: RECOVERY_CODES }, () =>
    randomBytes(RECOVERY_BYTES).toString('hex'),
  );
  return { codes: bare.map((code) => code.replace(/.{5}(?!$)/g, '$&-')), hashes: bare.map(digest) };
}

/** The time step that an authenticator's code belongs to, or null if the code is not current. */
export async function stepOf(
  app: App,
  factor: SecondFactorRecord,
  code: string,
): Promise<number | null> {
  const token = plain(code);
  if (!APP_CODE.test(token)) return null;
  const secret = app.secrets.open(purposeOf(factor.id), factor.sealedKey);
  const { verify } = await import('otplib');
  const result = await verify({ secret, token, epochTolerance: DRIFT_SECONDS });
  return result.valid && 'timeStep' in result ? result.timeStep : null;
}

function pauseAfter(failures: number): number {
  return Math.min(FIRST_PAUSE_SECONDS * 2 ** (failures - FREE_TRIES), LONGEST_PAUSE_SECONDS);
}

/**
 * Counts the attempt before checking the code, so that the limit holds across addresses and
 * processes.
 */
function countTry(ctx: Context, id: string): Promise<SecondFactorRecord | null> {
  return transact(ctx, async ({ db }) => {
    const { failures = 0, lastTry = 0 } = (await db.secondFactors.findOne({ id })) ?? {};
    const wait = failures < FREE_TRIES ? 0 : lastTry + pauseAfter(failures) - now();
    if (wait > 0) {
      throw new TooManyRequests(
        `Too many wrong codes. Wait ${Math.ceil(wait / 60)} min, or use a recovery code.`,
      );
    }
    return db.secondFactors.update({ id }, { $inc: { failures: 1 }, $set: { lastTry: now() } });
  });
}

async function takeAppCode(ctx: Context, id: string, code: string): Promise<void> {
  const factor = await countTry(ctx, id);
  const step = factor && (await stepOf(ctx.app, factor, code));
  if (step === null) throw invalidField('code', 'That code is wrong.');
  const taken = await transact(ctx, ({ db }) =>
    db.secondFactors.update(
      { id, lastStep: { $lt: step } },
      { $set: { lastStep: step, failures: 0 } },
    ),
  );
  if (!taken) throw invalidField('code', 'That code has been used. Wait for the next one.');
}

function takeRecoveryCode(ctx: Context, id: string, code: string): Promise<void> {
  const hash = digest(plain(code));
  return transact(ctx, async (tx) => {
    const factor = await tx.db.secondFactors.update(
      { id, recoveryCodes: hash },
      { $pull: { recoveryCodes: hash }, $set: { failures: 0 } },
    );
    if (!factor) throw invalidField('code', 'That code is wrong, or has been used.');
    const left = factor.recoveryCodes.length;
    await tx.record({ type: 'recoveryCode.used', data: { user: id, left } });
  });
}

/** Refuses unless the code is right. Each code works only once. */
export async function takeCode(
  ctx: Context,
  user: string,
  code: string | undefined,
): Promise<void> {
  if (code === undefined) {
    throw invalidField('code', 'Give the code from your authenticator app, or a recovery code.');
  }
  await (APP_CODE.test(plain(code)) ? takeAppCode : takeRecoveryCode)(ctx, user, code);
}
