import type { GroupView } from '../../../models/contracts/people/groups.ts';

function asSwitch(isOn: boolean): string {
  return isOn ? '1' : '0';
}

/** A group with Perforce's field names, and Swarm's additions under `config`. */
export function swarmGroup(group: GroupView): Record<string, unknown> & { config: object } {
  const { name, description, emailAddress, useMailingList, emailFlags } = group;
  return {
    Group: group.id,
    Users: group.users,
    Owners: group.owners,
    Subgroups: group.subgroups,
    config: {
      name,
      description,
      emailAddress,
      useMailingList,
      emailFlags: { reviews: asSwitch(emailFlags.reviews), commits: asSwitch(emailFlags.commits) },
    },
  };
}
