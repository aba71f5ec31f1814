import type {
  Shareable,
  ShareableInput,
} from '../../../../models/contracts/automation/test-definitions.ts';
import type { Transaction } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { resolvePrincipals } from '../../people/index.ts';

const MAX_OWNERS = 100;

export function byName(one: Shareable, other: Shareable): number {
  return one.name.localeCompare(other.name, 'en');
}

/**
 * The defaults of a new workflow or test definition. Its creator owns it, unless they name others.
 */
export function blankShareable(id: number, maker: string): Shareable {
  return { id, name: '', description: '', owners: [maker], shared: false, revision: 0 };
}

export async function editShareable(
  tx: Transaction,
  current: Shareable,
  input: ShareableInput,
  others: Iterable<Shareable>,
): Promise<Shareable> {
  const { id, revision } = current;
  const description = input.description?.trim() ?? current.description;
  checkTextSize('description', description, tx.app.settings.limits.text_bytes);
  const name = input.name.toLowerCase();
  if ([...others].some((other) => other.id !== id && other.name.toLowerCase() === name)) {
    throw invalidField('name', 'That name is taken.');
  }
  const owners = await resolvePrincipals(tx, 'owners', input.owners ?? current.owners);
  if (owners.length > MAX_OWNERS) throw invalidField('owners', `Name ${MAX_OWNERS} at most.`);
  const shared = input.shared ?? current.shared;
  return { id, name: input.name, description, owners, shared, revision: revision + 1 };
}

export function checkOwned({ owners }: Shareable): void {
  if (owners.length === 0) throw invalidField('owners', 'Name at least one owner.');
}
