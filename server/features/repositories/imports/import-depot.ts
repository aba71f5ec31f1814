import type { ImportProgress } from '../../../../models/contracts/repositories/depots.ts';
import type { TaskPayloads } from '../../../../models/db/records.ts';
import { withDefaultBranch } from '../../../../models/rules/repositories/branch-rules.ts';
import { chooseDefaultBranch } from '../../../../models/rules/repositories/depots.ts';
import type { Context } from '../../../core/context.ts';
import { OutOfRoom } from '../../../core/errors.ts';
import { destinationOf } from '../../../outbound/index.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { numberCommits } from '../changes/index.ts';
import { loadDepot, openSignIn, saveDepot } from '../depots/index.ts';
import { checkLargeFiles } from '../large-files/index.ts';

const REPORT_EVERY_MS = 200;

/** Where each phase starts on the progress bar, and how much of it the phase takes. */
const PHASES = { copying: [0, 70], numbering: [70, 30] } as const;

interface ProgressReporter {
  report(phase: keyof typeof PHASES, fraction: number): void;
  /** Waits for the pending progress report, which must not overwrite the import's final state. */
  settled(): Promise<unknown>;
}

function progressReporter(ctx: Context, depot: string): ProgressReporter {
  let saving: Promise<unknown> = Promise.resolve();
  let notBefore = 0;
  return {
    report(phase: keyof typeof PHASES, fraction: number): void {
      if (Date.now() < notBefore) return;
      notBefore = Number.POSITIVE_INFINITY;
      const [start, share] = PHASES[phase];
      const progress: ImportProgress = { phase, percent: Math.floor(start + share * fraction) };
      saving = saveDepot(ctx, depot, { progress })
        .catch((error: unknown) => ctx.app.log.warn({ err: error }, 'Progress was not saved'))
        .finally(() => {
          notBefore = Date.now() + REPORT_EVERY_MS;
        });
    },
    settled: () => saving,
  };
}

async function copyAndNumber(
  ctx: Context,
  { depot: name, source: url, signIn }: TaskPayloads['depot.import'],
  signal: AbortSignal,
  { report }: ProgressReporter,
): Promise<string> {
  report('copying', 0);
  const source = { url, signIn: await openSignIn(ctx.app, name, signIn) };
  await ctx.app.depots.copy(name, source, {
    signal,
    onProgress: (fraction) => report('copying', fraction),
  });

  const depot = ctx.app.depots.open(name);
  const branches = await depot.branches();
  const defaultBranch = chooseDefaultBranch(await depot.defaultBranch(), [...branches.keys()]);
  await depot.setDefaultBranch(defaultBranch);

  // A mirror's fetches copy them, and try again after a failure.
  if (!(await ctx.db.mirrors.findOne({ depot: name }))) {
    const tips = [...branches.values(), ...(await depot.tags()).values()];
    await depot.copyLargeFiles(source, { heads: tips, excluding: [] }, signal);
    const missing = await checkLargeFiles(ctx, name);
    if (missing) ctx.app.log.warn({ depot: name, reason: missing }, 'An import lacks large files');
  }

  const heads = [...branches].map(([branch, commit]) => ({ branch, commit }));
  const info = { ...(await loadDepot(ctx, name)), defaultBranch };
  await numberCommits(ctx, info, { heads, known: [], imported: true }, (fraction) => {
    signal.throwIfAborted();
    report('numbering', fraction);
  });
  return defaultBranch;
}

/** Copies a repository with its large files, and numbers its commits. It logs no activity. */
export const importDepot: TaskHandler<'depot.import'> = {
  turns: {
    kind: 'imports',
    claim: async (_ctx, { source }) => ({ destination: destinationOf(source) }),
  },

  async run(ctx, payload, stopping): Promise<void> {
    if ((await loadDepot(ctx, payload.depot)).status !== 'importing') return;
    const reporter = progressReporter(ctx, payload.depot);
    const defaultBranch = await ctx.app.disks
      .whileRoomLasts('imports', stopping, (signal) =>
        copyAndNumber(ctx, payload, signal, reporter),
      )
      .catch(async (error: unknown) => {
        // What it has copied would keep the disk full.
        if (error instanceof OutOfRoom) await ctx.app.depots.remove(payload.depot);
        throw error;
      })
      .finally(reporter.settled);
    const adopted = withDefaultBranch(await loadDepot(ctx, payload.depot), defaultBranch);
    await saveDepot(ctx, payload.depot, { status: 'ready', progress: null, ...adopted });
  },

  async giveUp(ctx, { depot }, reason): Promise<void> {
    await saveDepot(ctx, depot, { status: 'failed', progress: null, error: reason });
  },
};
