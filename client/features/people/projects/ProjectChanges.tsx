import type { ReactNode } from 'react';
import { projectPath } from '../../../ui/people/ProjectLinks.tsx';
import { Changes } from '../../repositories/changes/ChangesPage.tsx';
import { addressUnder } from '../../repositories/places/address.ts';
import { usePathAfterTab } from './use-path-after-tab.ts';

export function ProjectChanges({ project }: { project: string }): ReactNode {
  const addressOf = addressUnder(projectPath(project, 'changes'));
  return <Changes path={usePathAfterTab()} project={project} addressOf={addressOf} />;
}
