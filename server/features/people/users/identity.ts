import type { User } from '../../../../models/contracts/people/users.ts';
import type { Identity } from '../../../depot/depot.ts';

/** How a commit names an account. A trailer credits by address, so one without gets a stand-in. */
export function identityOf({
  id,
  fullName,
  emails,
}: Pick<User, 'id' | 'fullName' | 'emails'>): Identity {
  return { name: fullName, email: emails[0] ?? `${id}@service.invalid` };
}
