import type { TestDefinitionView } from '../../../models/contracts/automation/test-definitions.ts';
import type { WorkflowView } from '../../../models/contracts/automation/workflows.ts';
import { type Loaded, useCall } from '../../api/use-call.ts';
import { useDirectory } from '../../sync/directory.ts';

// Both are part of the directory, so its revision tells when to read them again.

export function useWorkflows(): Loaded<WorkflowView[]> {
  const loaded = useCall('GET /workflows', { query: {} }, useDirectory().revision);
  return { ...loaded, data: loaded.data?.workflows ?? null };
}

export function useTestDefinitions(): Loaded<TestDefinitionView[]> {
  const loaded = useCall('GET /testdefinitions', {}, useDirectory().revision);
  return { ...loaded, data: loaded.data?.testdefinitions ?? null };
}
