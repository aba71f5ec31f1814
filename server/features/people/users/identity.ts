import type { User } from '../../../../models/contracts/people/users.ts';
import type { Identity } from '../../../depot/depot.ts';

/** How a commit names an account. */
export function identityOf({ fullName, emails }: Pick<User, 'fullName' | 'emails'>): Identity {
  return { name: fullName, email: emails[0] ?? '' };
}
