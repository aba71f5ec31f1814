import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { ProjectView } from '../../../../models/contracts/people/projects.ts';
import { Failure } from '../../../api/failure.ts';
import { useCall } from '../../../api/use-call.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Page, Toolbar, WithSidebar } from '../../../ui/Page.tsx';
import { NotFoundPage } from '../../../ui/ProblemPages.tsx';
import { Initials } from '../../../ui/people/Person.tsx';
import { projectPath } from '../../../ui/people/ProjectLinks.tsx';
import { FailureState, Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { ActivityPanel } from '../../feeds/activity/ActivityPanel.tsx';
import { WallLink } from '../../feeds/activity/WallLink.tsx';
import { InsightsTab } from '../../feeds/insights/InsightsTab.tsx';
import { Jobs } from '../../jobs/JobsPage.tsx';
import { Reviews } from '../../reviews/list/ReviewsPage.tsx';
import { FollowButton } from '../follows/Following.tsx';
import { Overview } from './Overview.tsx';
import { ProjectChanges } from './ProjectChanges.tsx';
import { ProjectFacts } from './ProjectFacts.tsx';
import { ProjectFiles } from './ProjectFiles.tsx';
import { ProjectNotices } from './ProjectNotices.tsx';
import { ProjectSettings } from './ProjectSettings.tsx';
import { PrivateBadge } from './ProjectsPage.tsx';

const TABS = [
  'overview',
  'activity',
  'reviews',
  'files',
  'changes',
  'jobs',
  'insights',
  'settings',
] as const;
type Tab = (typeof TABS)[number];

function isOffered(tab: Tab, project: ProjectView): boolean {
  if (tab === 'jobs') return project.jobview !== '';
  return tab !== 'settings' || project.canViewSettings;
}

function Content({ project, tab }: { project: ProjectView; tab: Tab }): ReactNode {
  switch (tab) {
    case 'overview':
      return (
        <WithSidebar aside={<ProjectFacts project={project} />}>
          <Overview project={project} />
        </WithSidebar>
      );
    case 'activity':
      return <ActivityPanel stream={`project-${project.id}`} />;
    case 'changes':
      return <ProjectChanges project={project.id} />;
    case 'files':
      return <ProjectFiles project={project} />;
    case 'jobs':
      return <Jobs key={project.jobview} project={project.id} />;
    case 'insights':
      return <InsightsTab kind="project" id={project.id} />;
    case 'reviews':
      return <Reviews project={project.id} />;
    case 'settings':
      if (project.canViewSettings) return <ProjectSettings project={project} />;
      return <FailureState failure={new Failure(403, t('projects.settingsForbidden'))} />;
  }
}

export function ProjectPage(): ReactNode {
  const { id = '', tab: asked = 'overview' } = useParams();
  const loaded = useCall('GET /projects/:id', { params: { id } }, useDirectory().revision);
  const [project] = loaded.data?.projects ?? [];
  const tab = TABS.find((one) => one === asked);
  if (!tab) return <NotFoundPage />;
  if (!project) return <Unloaded of={loaded} />;

  const tabs = TABS.filter((one) => isOffered(one, project)).map((one) => ({
    id: one,
    label: t(`projects.tabs.${one}`),
    path: projectPath(project.id, one === 'overview' ? '' : one),
  }));
  return (
    <Page
      title={project.name}
      lead={<Initials id={project.id} name={project.name} size={28} isGroup />}
      actions={
        <>
          <PrivateBadge project={project} />
          <WallLink scope={{ kind: 'project', id: project.id }} />
          <FollowButton of={{ type: 'project', id: project.id }} name={project.name} />
        </>
      }
    >
      <Toolbar>
        <TabLinks tabs={tabs} current={tab} />
      </Toolbar>
      {(tab === 'overview' || tab === 'settings') && <ProjectNotices project={project} />}
      <Content key={project.id} project={project} tab={tab} />
    </Page>
  );
}
