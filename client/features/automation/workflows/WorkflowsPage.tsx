import { t } from 'i18next';
import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Failure } from '../../../api/failure.ts';
import { ShareablePage } from '../ShareablePage.tsx';
import { useWorkflows } from '../use-automation.ts';
import { WorkflowForm } from './WorkflowForm.tsx';

export function WorkflowsPage(): ReactNode {
  const loaded = useWorkflows();
  const isFault = loaded.failure?.status === 500;
  return (
    <ShareablePage
      kind="workflows"
      icon={Workflow}
      loaded={
        isFault ? { ...loaded, failure: new Failure(500, t('workflows.loadFailed')) } : loaded
      }
      formFor={(workflow, close) => <WorkflowForm workflow={workflow} onClose={close} />}
    />
  );
}
