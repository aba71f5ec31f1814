import type {
  CallTemplate,
  TemplateInput,
} from '../../../../models/contracts/automation/test-definitions.ts';
import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Exchange } from '../../../../models/contracts/outbound.ts';
import type { TaskPayloads } from '../../../../models/db/records.ts';
import type { StoredRun } from '../../../../models/db/schemas/automation.ts';
import { requestFrom } from '../../../../models/rules/automation/call-templates.ts';
import { ownTestOf } from '../../../../models/rules/automation/test-runs.ts';
import { authorize, can } from '../../../access/policy.ts';
import { digest } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Claim } from '../../../core/fair-turns.ts';
import { callInTurn, callOut, checkDelivered, destinationOf } from '../../../outbound/index.ts';
import type { Subject, TaskHandler } from '../../../queue/tasks.ts';
import { openTests } from '../../people/index.ts';
import { loadReview, transactOnReview } from '../../reviews/index.ts';
import { openTemplate, templateFrom } from '../workflows/index.ts';
import { runArguments, sampleArguments, versionArguments } from './arguments.ts';
import { checkMayRun } from './audience.ts';
import { storeReport } from './report.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'test.call': { run: number; token: string };
  }
}

type Call = TaskPayloads['test.call'];

const MAX_TRY_SECONDS = 30;

/** Reads the current definition, so that a rerun uses any fix made to it. */
export function templateFor(
  ctx: Context,
  { test }: Pick<TestRun, 'test'>,
): CallTemplate & { isTrusted: boolean } {
  const { directory } = ctx.actor;
  const definition = /^\d+$/.test(test) && directory.testDefinitions.get(Number(test));
  if (definition)
    return { ...openTemplate(ctx, definition, 'call'), isTrusted: definition.isTrusted };
  const project = directory.liveProjects.find(({ id }) => ownTestOf(id) === test);
  if (!project?.tests.enabled)
    throw new Conflict('This run has no test definition to start it with.');
  const { url, postBody: body, postFormat: encoding } = openTests(ctx, project, 'call');
  return { ...templateFrom({ url, body, encoding }), isTrusted: project.tests.isTrusted ?? false };
}

/** Null once the run has a result, or has been restarted. */
function awaitedRun({ db }: Context, { run, token }: Call): Promise<StoredRun | null> {
  return db.testRuns.findOne({ id: run, status: 'running', digest: digest(token) });
}

async function tell(ctx: Context, call: Call, report: Partial<TestRun>): Promise<void> {
  const seen = await awaitedRun(ctx, call);
  if (!seen) return;
  await transactOnReview(ctx, seen.review, async (tx, review) => {
    const run = await awaitedRun(tx, call);
    if (run) await storeReport(tx, review, run, report);
  });
}

const RETRYING = 'Waggle will try again.';

export const callRunner: TaskHandler<'test.call'> = {
  turns: {
    kind: 'calls',
    async claim(ctx, call): Promise<Omit<Claim, 'user'>> {
      const run = await awaitedRun(ctx, call);
      return run ? { destination: destinationOf(templateFor(ctx, run).url) } : {};
    },
  },

  async describe({ db }, call): Promise<Subject | null> {
    const run = await db.testRuns.findOne({ id: call.run });
    return run && { review: run.review, subject: run.title };
  },

  async run(ctx, call, stopping): Promise<void> {
    const run = await awaitedRun(ctx, call);
    if (!run) return;
    const template = templateFor(ctx, run);
    const review = await loadReview(ctx, run.review);
    checkMayRun(ctx, review, run);
    const values = {
      ...versionArguments(ctx, review, run),
      ...(run.candidate && { ref: run.candidate.ref, commit: run.candidate.commit }),
      ...runArguments(ctx, run, call.token),
    };
    const options = {
      isTrusted: template.isTrusted,
      seconds: template.timeout,
      stopping,
      takesRedirectAsDone: true,
    };
    const exchange = await callOut(ctx.app, requestFrom(template, values), options);

    const { problem, isPassing } = exchange;
    if (problem && isPassing) await tell(ctx, call, { messages: [problem, RETRYING] });
    else if ((await awaitedRun(ctx, call))?.messages.includes(RETRYING)) {
      await tell(ctx, call, { messages: [] });
    }
    checkDelivered(exchange);
  },

  giveUp(ctx, call, reason): Promise<void> {
    return tell(ctx, call, {
      status: 'fail',
      messages: ['The test could not be started.', reason],
    });
  },
};

export function tryCall(ctx: Context, input: TemplateInput): Promise<Exchange> {
  authorize(ctx.actor, 'testDefinition.add');
  const template = templateFrom(input);
  const seconds = Math.min(template.timeout, MAX_TRY_SECONDS);
  const isTrusted = can(ctx.actor, 'call.trust');
  return callInTurn(ctx, requestFrom(template, sampleArguments(ctx)), {
    isTrusted,
    seconds,
    takesRedirectAsDone: true,
  });
}
