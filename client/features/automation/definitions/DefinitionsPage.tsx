import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { ShareablePage } from '../ShareablePage.tsx';
import { useTestDefinitions } from '../use-automation.ts';
import { DefinitionForm } from './DefinitionForm.tsx';

export function DefinitionsPage(): ReactNode {
  return (
    <ShareablePage
      kind="definitions"
      icon={FlaskConical}
      loaded={useTestDefinitions()}
      formFor={(definition, close) => <DefinitionForm definition={definition} onClose={close} />}
    />
  );
}
