import { expect, it } from 'vitest';
import { addVersionOrigins } from '../../../../../models/db/migrations/version-origins.ts';
import { sharedServer } from '../../../../testing/test-server.ts';

const world = sharedServer();

it('lets an earlier review guard its applied suggestion, and follow its messages', async () => {
  const { tree, id, file } = await world.newReview();
  const comment = await world.reviewer.comment(id, '```suggestion\n2\n```', { file, rightLine: 2 });
  await world.author.post(`reviews/${id}/suggestions/apply`, { comments: [comment.id] });
  const { native } = world.app.database;
  const $unset = { 'versions.$[].via': '', 'versions.$[].messageDigest': '' };
  await native.collection('reviews').updateOne({ id }, { $unset });

  await addVersionOrigins(native);
  await tree.amend('Reworded');
  expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain('lacks the work of version 2');
  await tree.push(`refs/reviews/${id}`, '-o', 'replace');
  expect(await world.author.review(id)).toMatchObject({
    description: 'Reworded',
    versions: [{ via: 'push' }, { via: 'app' }, { via: 'push' }],
  });
});
