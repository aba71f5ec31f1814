import type { TestDefinition } from '../../../../models/contracts/automation/test-definitions.ts';
import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { createWorkflow, deleteWorkflow, editWorkflow } from './commands.ts';
import {
  createDefinition,
  deleteDefinition,
  listDefinitions,
  loadDefinition,
  presentDefinition,
  replaceDefinition,
} from './definitions.ts';
import { listWorkflows, loadWorkflow, presentWorkflow } from './queries.ts';

function workflows(ctx: Context, ...all: Workflow[]): CallReply<'GET /workflows'> {
  return { workflows: all.map((workflow) => presentWorkflow(ctx, workflow)) };
}

function definitions(ctx: Context, ...all: TestDefinition[]): CallReply<'GET /testdefinitions'> {
  return { testdefinitions: all.map((definition) => presentDefinition(ctx, definition)) };
}

export const workflowRoutes = [
  route('GET /workflows', async (ctx, { query }) => workflows(ctx, ...listWorkflows(ctx, query))),

  route('GET /workflows/:id', async (ctx, { params }) =>
    workflows(ctx, loadWorkflow(ctx, params.id)),
  ),

  route('POST /workflows', async (ctx, { body }) =>
    workflows(ctx, await createWorkflow(ctx, body)),
  ),

  route('PUT /workflows/:id', async (ctx, { params, body }) =>
    workflows(ctx, await editWorkflow(ctx, params.id, body)),
  ),

  route('DELETE /workflows/:id', async (ctx, { params }) => {
    await deleteWorkflow(ctx, params.id);
    return {};
  }),

  route('GET /testdefinitions', async (ctx) => definitions(ctx, ...listDefinitions(ctx))),

  route('GET /testdefinitions/:id', async (ctx, { params }) =>
    definitions(ctx, loadDefinition(ctx, params.id)),
  ),

  route('POST /testdefinitions', async (ctx, { body }) =>
    definitions(ctx, await createDefinition(ctx, body)),
  ),

  route('PUT /testdefinitions/:id', async (ctx, { params, body }) =>
    definitions(ctx, await replaceDefinition(ctx, params.id, body)),
  ),

  route('DELETE /testdefinitions/:id', async (ctx, { params }) => {
    await deleteDefinition(ctx, params.id);
    return {};
  }),
];
