import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ProjectView } from '../../../../models/contracts/people/projects.ts';
import { mainFolderOf } from '../../../../models/rules/people/branch-paths.ts';
import { ActivityPanel } from '../../feeds/activity/ActivityPanel.tsx';
import { Readme } from '../../repositories/files/Readme.tsx';
import classes from './projects.module.css';

/** The README at the top of the project's main line, if there is one, and what is going on. */
export function Overview({ project }: { project: ProjectView }): ReactNode {
  const folder = mainFolderOf(project.branches);
  return (
    <Stack gap="lg" className={classes.overview}>
      {folder && <Readme folder={folder} />}
      <ActivityPanel stream={`project-${project.id}`} />
    </Stack>
  );
}
