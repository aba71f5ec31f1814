import { Account, type Waggle } from '../../harness/waggle.ts';

/** Service accounts, since a thousand passwords would take minutes to hash. */
export async function addPeople({ admin }: Waggle, count: number): Promise<Account[]> {
  const people = [];
  for (let index = 0; index < count; index += 1) {
    const user = `person${index}`;
    await admin.call('POST', 'serviceaccounts', { User: user });
    const path = `serviceaccounts/${user}/tokens`;
    const made = await admin.call<{ tokens: [{ token: string }] }>('POST', path, { name: 'bench' });
    people.push(new Account(admin.url, user, made.tokens[0].token));
  }
  return people;
}

/** Cycles through a list. */
export function nth<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new Error('The list is empty.');
  return item;
}
