import { t } from 'i18next';
import { GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ProjectView } from '../../../../models/contracts/people/projects.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Fact } from '../../../ui/Page.tsx';
import { PrincipalList } from '../../../ui/people/Principal.tsx';
import { projectPath } from '../../../ui/people/ProjectLinks.tsx';
import { Followers } from '../follows/Following.tsx';
import { membersOf, moderatorsOf } from './values.ts';

export function ProjectFacts({ project }: { project: ProjectView }): ReactNode {
  const { id, description, owners, branches } = project;
  return (
    <>
      {description && (
        <Fact title={t('projects.description')}>
          <Markdown text={description} />
        </Fact>
      )}
      {branches.length > 0 && (
        <Fact title={t('projects.branches')}>
          <ul>
            {branches.map((branch) => (
              <li key={branch.id} title={branch.paths.join('\n')}>
                <GitBranch style={{ verticalAlign: 'text-bottom' }} color="var(--muted)" />{' '}
                <Link
                  to={`${projectPath(id, 'reviews')}?${new URLSearchParams({ project: `${id}:${branch.id}` })}`}
                >
                  {branch.name}
                </Link>
              </li>
            ))}
          </ul>
        </Fact>
      )}
      <PrincipalList title={t('projects.owners')} ids={owners} />
      <PrincipalList
        title={t('projects.moderators')}
        ids={[...new Set(branches.flatMap(moderatorsOf))]}
      />
      <PrincipalList title={t('projects.members')} ids={membersOf(project)} />
      <Followers of={{ type: 'project', id }} />
    </>
  );
}
