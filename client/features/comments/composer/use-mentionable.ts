import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { asPrincipal, groupsIn } from '../../../../models/rules/people/principals.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';
import { pageData } from '../../../api/stores.ts';
import { membersIn, useDirectory, usePrincipalSearch } from '../../../sync/directory.ts';
import { useRoom } from '../../../sync/rooms.ts';

const MAX_SUGGESTIONS = 5;

export interface PartialMention {
  kind: 'users' | 'groups';
  /** What has been typed of the name. */
  name: string;
}

/** The users and groups in the projects of a review. A change has none. */
function useProjectPrincipals(topic: Topic): string[] {
  const { kind, id } = parseTopic(topic);
  const room = useRoom(kind, id).data;
  const { projects, groups } = useDirectory();
  const affected = room && 'review' in room ? room.review.projects : {};
  const named = projects
    .filter((project) => Object.hasOwn(affected, project.id))
    .flatMap(({ owners, members, subgroups, branches }) => [
      ...owners,
      ...members,
      ...subgroups.map(asPrincipal),
      ...branches.flatMap(({ moderators }) => moderators),
      ...branches.flatMap((branch) => branch['moderators-groups'].map(asPrincipal)),
    ]);
  return [...named, ...membersIn(groups, groupsIn(named))];
}

/** The users or groups that match a partly typed mention, as the `mentions` settings allow. */
export function useMentionable(topic: Topic, partial: PartialMention | null): string[] {
  const { mode, user_exclude_list, group_exclude_list } = pageData().config.mentions;
  const projectPrincipals = useProjectPrincipals(topic);
  const isNarrowed = mode === 'projects' && projectPrincipals.length > 0;
  const found = usePrincipalSearch(mode === 'disabled' ? null : (partial?.name ?? null), {
    kind: partial?.kind ?? 'users',
    max: isNarrowed ? Number.POSITIVE_INFINITY : MAX_SUGGESTIONS,
    exclude: [...user_exclude_list, ...group_exclude_list.map(asPrincipal)],
  });
  return found
    .filter((id) => !isNarrowed || projectPrincipals.includes(id))
    .slice(0, MAX_SUGGESTIONS);
}
