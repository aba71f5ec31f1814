import { type ReactNode, useMemo } from 'react';
import { ChangeList } from '../../repositories/changes/ChangeList.tsx';

export function ProjectChanges({ project }: { project: string }): ReactNode {
  return <ChangeList filter={useMemo(() => ({ project }), [project])} />;
}
