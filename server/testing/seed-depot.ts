// A push takes some thirty processes, and most tests need a first commit without caring how it
// came. So its objects are copied from a prepared work tree, and recorded as a push records them.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { actorFor } from '../access/authenticate.ts';
import { contextFor } from '../core/context.ts';
import { writeDepot } from '../features/repositories/index.ts';
import type { Person } from './person.ts';
import { type Files, WorkTree } from './work-tree.ts';

const prepared = new Map<string, Promise<{ tree: WorkTree; commit: string }>>();

async function prepare(files: Files) {
  const tree = await WorkTree.init('admin');
  return { tree, commit: await tree.commit('Start', files) };
}

function preparedWith(files: Files) {
  const key = JSON.stringify(files);
  if (!prepared.has(key)) prepared.set(key, prepare(files));
  return prepared.get(key);
}

/** Adds a depot whose `main` has one commit with these files, and returns a person's clone of it. */
export async function seedDepot(
  { app, admin },
  person: Person,
  name: string,
  files: Files = { 'README.md': 'Hello\n' },
) {
  const [{ tree, commit }] = await Promise.all([
    preparedWith(files),
    admin.post('depots', { name }),
  ]);
  const objects = join(app.settings.data, 'depots', `${name}.git`, 'objects');
  cpSync(join(tree.folder, '.git', 'objects'), objects, { recursive: true });

  const move = { pointer: { kind: 'branch', name: 'main' }, from: null, to: commit };
  const submitted = { kind: 'submitted', data: { heads: [{ branch: 'main', commit }], known: [] } };
  const ctx = contextFor(app, await actorFor(app, admin.id));
  await writeDepot(ctx, name, (writer) => writer.apply([{ moves: [move], outcomes: [submitted] }]));

  const clone = tree.copyFor(person.id);
  await clone.track(person.remote(name), commit);
  return clone;
}
