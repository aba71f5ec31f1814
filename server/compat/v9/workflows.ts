import {
  WorkflowInput,
  type WorkflowView,
} from '../../../models/contracts/automation/workflows.ts';
import { calls } from '../../../models/contracts/calls.ts';
import { routeWith } from '../../http/route.ts';
import { native, only } from '../shared/native.ts';

function v9Workflow({ tests, ...workflow }: WorkflowView): object {
  return workflow;
}

function one({ workflows }: { workflows: WorkflowView[] }): object {
  return { workflow: v9Workflow(only(workflows)) };
}

const ONE_WORKFLOW = ['POST /workflows', 'GET /workflows/:id', 'PUT /workflows/:id'] as const;

export const workflowRoutes = [
  routeWith('GET /workflows', calls['GET /workflows'], async (ctx, input, exchange) => {
    const { workflows } = await native('GET /workflows', ctx, input, exchange);
    return { workflows: workflows.map(v9Workflow) };
  }),

  ...ONE_WORKFLOW.map((name) =>
    routeWith(name, calls[name], async (ctx, input, exchange) =>
      one(await native(name, ctx, input, exchange)),
    ),
  ),

  routeWith(
    'PATCH /workflows/:id',
    { ...calls['PUT /workflows/:id'], body: WorkflowInput.partial() },
    async (ctx, { params, body }, exchange) => {
      const { workflows } = await native('GET /workflows/:id', ctx, { params }, exchange);
      const edit = { ...body, name: body.name ?? only(workflows).name };
      return one(await native('PUT /workflows/:id', ctx, { params, body: edit }, exchange));
    },
  ),

  routeWith(
    'DELETE /workflows/:id',
    calls['DELETE /workflows/:id'],
    async (ctx, input, exchange) => {
      await native('DELETE /workflows/:id', ctx, input, exchange);
      return { isValid: true, messages: [`Workflow ${input.params.id} is deleted.`] };
    },
  ),
];
