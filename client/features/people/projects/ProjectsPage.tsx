import { Badge, Button } from '@mantine/core';
import { t } from 'i18next';
import { FolderKanban, Lock, LogIn, Plus, Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import type { ProjectView } from '../../../../models/contracts/people/projects.ts';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { useStoredChoice } from '../../../api/storage.ts';
import { isOwnProject } from '../../../sync/directory.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { Listing, ListingRow } from '../../../ui/lists/Listing.tsx';
import { Page, Toolbar } from '../../../ui/Page.tsx';
import { Initials } from '../../../ui/people/Person.tsx';
import { projectPath } from '../../../ui/people/ProjectLinks.tsx';
import { Shortened } from '../../../ui/Shortened.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { AddProject } from './AddProject.tsx';

const DESCRIPTION_LENGTH = 100;
const SCOPES = ['my-projects', 'all-projects'] as const;
type Scope = (typeof SCOPES)[number];

export function PrivateBadge({ project }: { project: ProjectView }): ReactNode {
  return (
    project.private && (
      <Badge leftSection={<Lock style={{ width: 11 }} />}>{t('projects.private')}</Badge>
    )
  );
}

function roleIn({ isOwner, isModerator, isMember }: ProjectView): string | null {
  if (isOwner) return t('projects.roles.owner');
  if (isModerator) return t('projects.roles.moderator');
  return isMember ? t('projects.roles.member') : null;
}

function Rows({ projects }: { projects: ProjectView[] }): ReactNode {
  if (projects.length === 0) {
    return (
      <EmptyState icon={FolderKanban} title={t('projects.empty')}>
        <p>{t('projects.about')}</p>
      </EmptyState>
    );
  }
  return (
    <Listing label={t('projects.title')}>
      {projects.map((project) => (
        <ListingRow
          key={project.id}
          picture={<Initials id={project.id} name={project.name} size={32} isGroup />}
          name={project.name}
          to={projectPath(project.id)}
          marks={<PrivateBadge project={project} />}
          facts={
            <>
              {roleIn(project) && <Badge>{roleIn(project)}</Badge>}
              {t('groups.memberCount', { count: project.memberCount })}
            </>
          }
        >
          <Shortened text={project.description} length={DESCRIPTION_LENGTH} />
        </ListingRow>
      ))}
    </Listing>
  );
}

/** The URL decides, then what was chosen last. */
function useScope(fallback: Scope): Scope {
  const { hash } = useLocation();
  const [stored, store] = useStoredChoice('projects.scope');
  const asked = SCOPES.find((scope) => hash === `#${scope}`);
  useEffect(() => asked && store(asked), [asked, store]);
  return asked ?? SCOPES.find((scope) => scope === stored) ?? fallback;
}

export function ProjectsPage(): ReactNode {
  const user = useUser();
  const room = useRoom('directory');
  const [params, edit] = useQueryString();
  const [isAdding, setAdding] = useState(false);
  const keywords = params.get('keywords') ?? '';
  const projects = room.data?.projects ?? [];
  const all = projects.filter(({ id, name, description }) =>
    hasAllWords([id, name, description], keywords),
  );
  const lists = { 'my-projects': all.filter(isOwnProject), 'all-projects': all };
  const scope = useScope(projects.some(isOwnProject) ? 'my-projects' : 'all-projects');

  function content(): ReactNode {
    if (!room.data) return <Unloaded of={room} />;
    if (user || scope === 'all-projects') return <Rows projects={lists[scope]} />;
    return (
      <EmptyState icon={LogIn} title={t('projects.needsLogin')}>
        <Button onClick={askToLogIn}>{t('auth.logIn')}</Button>
      </EmptyState>
    );
  }

  const add = user?.addProjectAllowed && (
    <Button leftSection={<Plus />} onClick={() => setAdding(true)}>
      {t('projects.add')}
    </Button>
  );
  const tabs = SCOPES.map((id) => ({
    id,
    label: t(`projects.scopes.${id}`),
    count: lists[id].length,
  }));
  return (
    <Page title={t('projects.title')} actions={add}>
      <Toolbar>
        <TabLinks tabs={tabs} current={scope} />
        <FilterInput
          type="search"
          my={6}
          label={t('projects.search')}
          leftSection={<Search />}
          value={keywords}
          appliesOn="pause"
          onApply={(text) => edit({ keywords: text }, { replace: true })}
        />
      </Toolbar>
      {content()}
      {isAdding && user && <AddProject user={user.id} onClose={() => setAdding(false)} />}
    </Page>
  );
}
