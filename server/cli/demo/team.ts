import { asPrincipal } from '../../../models/rules/principals.ts';
import { createGroup } from '../../features/groups/index.ts';
import { createProject } from '../../features/projects/index.ts';
import { type Cast, MAIN } from './cast.ts';

/** A group, and a project that asks for a review of all that reaches the main line. */
export async function seedTeam({ maintainer }: Cast): Promise<void> {
  const keepers = await createGroup(await maintainer.context(), {
    name: 'Demo keepers',
    description: 'The demo accounts that write and review the code.',
    users: ['demo-author', 'demo-reviewer'],
    owners: ['demo-maintainer'],
  });
  await createProject(await maintainer.context(), {
    name: 'Hive',
    description: 'Watches the weight and warmth of beehives. This is a demo project.',
    members: ['demo-maintainer', asPrincipal(keepers.id)],
    jobview: 'job=*',
    branches: [
      {
        name: 'Main',
        paths: [`//${MAIN.depot}/${MAIN.branch}/...`],
        defaults: { reviewers: [{ id: 'demo-reviewer', required: false }] },
        minimumUpVotes: 1,
      },
    ],
  });
}
