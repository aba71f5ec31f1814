import { onTestFinished } from 'vitest';
import { snapshotOf } from '../../models/rules/editing/documents.ts';
import type { Person } from './person.ts';
import { Typist } from './typist.ts';

export function join(person: Person, edit: string) {
  const typist = new Typist(person, edit);
  onTestFinished(() => typist.leave());
  return typist.synced();
}

/** Opens a file for editing, and joins its document. */
export async function edit(person: Person, path: string, review?: number) {
  const [{ id }] = (await person.post('edits', { path, review })).edits;
  const typist = await join(person, id);
  return {
    id,
    typist,
    read: () => typist.read(path),
    replace: (old: string, text: string) => typist.replace(path, old, text),
    current: async () => (await person.get(`edits/${id}`)).edits[0],
    save: (action = 'submit', more = {}) =>
      person.send('POST', `edits/${id}/save`, {
        action,
        description: 'Edited',
        snapshot: snapshotOf(typist.doc),
        ...more,
      }),
  };
}
