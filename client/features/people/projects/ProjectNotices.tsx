import { Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ProjectView } from '../../../../models/contracts/people/projects.ts';
import { useUser } from '../../../api/session.ts';
import { Problem } from '../../../ui/States.tsx';
import { Confirmations } from './Confirmations.tsx';

/** What a project's page says of how far its privacy and its workflow reach. */
export function ProjectNotices({ project }: { project: ProjectView }): ReactNode {
  const isAdmin = useUser()?.isAdmin;
  const waiting = project.branches.filter(({ id }) => project.unconfirmedBranches.includes(id));
  const branches = waiting.map(({ name }) => name).join(', ');
  if (waiting.length === 0 && !project.private) return null;
  return (
    <>
      {isAdmin && <Confirmations project={project.id} />}
      <Stack gap="xs" mb="md">
        {waiting.length > 0 && !isAdmin && (
          <Problem>
            {t(project.private ? 'privacy.waitsPrivate' : 'privacy.waits', { branches })}
          </Problem>
        )}
        {project.private && (
          <Text size="sm" c="dimmed">
            {t('privacy.committedFiles')}
          </Text>
        )}
      </Stack>
    </>
  );
}
