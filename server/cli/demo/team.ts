import { asPrincipal } from '../../../models/rules/people/principals.ts';
import { createWorkflow } from '../../features/automation/index.ts';
import { createGroup, createProject } from '../../features/people/index.ts';
import { type DemoUsers, MAIN } from './accounts.ts';

/** A group, a workflow, a project that asks for a review of the main line, and a private one. */
export async function seedTeam({ maintainer }: DemoUsers): Promise<void> {
  const keepers = await createGroup(await maintainer.context(), {
    name: 'Demo keepers',
    description: 'The demo accounts that write and review the code.',
    users: ['demo-author', 'demo-reviewer'],
    owners: ['demo-maintainer'],
  });
  const workflow = await createWorkflow(await maintainer.context(), {
    name: 'Demo workflow',
    description: "Only members' votes count, and a closed review takes no new version.",
    shared: true,
    counted_votes: { rule: 'members' },
    end_rules: { update: { rule: 'no_revision' } },
  });
  await createProject(await maintainer.context(), {
    name: 'Hive',
    description: 'Watches the weight and warmth of beehives. This is a demo project.',
    members: ['demo-maintainer', asPrincipal(keepers.id)],
    workflow: workflow.id,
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
  await createProject(await maintainer.context(), {
    name: 'Apiary sites',
    description: 'Where the hives stand. This demo project is private: only its members see it.',
    private: true,
    members: ['demo-maintainer'],
    branches: [{ name: 'Sites', paths: [`//${MAIN.depot}/${MAIN.branch}/sites/...`] }],
  });
}
