import { Email, UserId } from '../../../../models/contracts/people/users.ts';
import { Label } from '../../../../models/contracts/primitives.ts';
import { withAddress } from '../../../../models/db/schemas/people.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import type { Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { storeOutsideUser } from '../../people/index.ts';
import type { Person, Profile } from './hosts/host.ts';
import { findItem, saveItem } from './items.ts';
import type { Run } from './run.ts';

/** Stands for all whose accounts were deleted, as it does at the host. */
const GHOST: Person = { id: 0, login: 'ghost' };
const MAX_STEM = 48;

/** A namesake here may be someone else, so a name that is taken gets the host's kind after it. */
async function freeName(tx: Transaction, { kind }: Run, login: string): Promise<string> {
  const words = login.slice(0, MAX_STEM).match(/[\p{L}\p{N}][\p{L}\p{N}._-]*/gu) ?? [];
  const stem = UserId.safeParse(words.join('-')).data ?? 'user';
  for (let tries = 0; ; tries++) {
    const name = tries === 0 ? stem : `${stem}-${kind}${tries > 1 ? tries : ''}`;
    if (!(await findAccount(tx.db, name))) return name;
  }
}

/** Until it is claimed an account has no address, so it gets no mail. */
async function makeAccount(
  tx: Transaction,
  run: Run,
  person: Person,
  profile: Profile,
): Promise<string> {
  const { login } = person;
  const email = Email.safeParse(profile.email).data ?? null;
  const known = email && (await tx.db.users.findOne(withAddress([email])));
  if (known) return known.id;
  const id = await freeName(tx, run, login);
  const fullName = Label.safeParse(profile.fullName).data ?? login;
  return (
    await storeOutsideUser(tx, {
      id,
      fullName,
      emails: [],
      ...(person !== GHOST && { unclaimed: { email } }),
    })
  ).id;
}

/** The account of someone at the host. All repositories of one host share it. */
export async function accountOf(run: Run, given: Person | null): Promise<string> {
  const person = given ?? GHOST;
  const [scope, key] = [new URL(run.remote.url).origin, `person ${person.id}`];
  const named = run.accounts.get(person.login.toLowerCase());
  const { user: known } = (await findItem(run.ctx, scope, key)) ?? {};
  if (known && known === (named ?? known)) return known;

  const profile =
    given && !named ? await run.host.profile(person) : { fullName: null, email: null };
  return transact(run.ctx, async (tx) => {
    const user =
      named ??
      (await findItem(tx, scope, key))?.user ??
      (await makeAccount(tx, run, person, profile));
    await saveItem(tx, { scope, key, user });
    if (known) {
      const omissions = [
        `What was imported of ${person.login} before stays with the account ${known}.`,
      ];
      await saveItem(tx, { scope: run.depot, key: `person-${person.id}`, omissions });
    }
    return user;
  });
}
