import { t } from 'i18next';
import { nameOfWall } from '../../../../models/rules/feeds/wall.ts';
import { useUser } from '../../../api/session.ts';
import { useDirectory } from '../../../sync/directory.ts';

interface Choice {
  value: string;
  label: string;
  mayManage: boolean;
}

interface Choices {
  everything: Choice;
  sections: { group: string; items: Choice[] }[];
  mayManage(wall: string): boolean;
}

/** The walls that the viewer knows of. */
export function useChoices(): Choices {
  const { projects, groups } = useDirectory();
  const everything = {
    value: 'global',
    label: t('wall.everything'),
    mayManage: useUser()?.isAdmin ?? false,
  };
  const sections = (['project', 'group'] as const)
    .map((kind) => ({
      group: t(`wall.controls.${kind}s`),
      items: (kind === 'project' ? projects : groups).map(({ id, name, canEdit }) => ({
        value: nameOfWall({ kind, id }),
        label: name,
        mayManage: Boolean(canEdit),
      })),
    }))
    .filter(({ items }) => items.length > 0);
  const all = [everything, ...sections.flatMap(({ items }) => items)];
  const mayManage = (wall: string): boolean =>
    all.some((one) => one.value === wall && one.mayManage);
  return { everything, sections, mayManage };
}
