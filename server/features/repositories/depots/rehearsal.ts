// Planning a large write asks Git thousands of questions, and nobody should wait for those. So the
// plan is rehearsed outside the depot's lease, and thrown away. Under the lease it is made again from
// the rows, rights and pointers as they are then. All that it takes from the rehearsal is Git's
// answers about objects, which cannot change, so it is the plan that it would be without one.

import { withFreshDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { withIdBlock } from '../../../core/ids.ts';
import { AnswerCache, overriding } from '../../../depot/answer-cache.ts';
import type { OpenDepot } from './queries.ts';
import { type DepotWriter, openDepotForWriting, writeDepot } from './writer.ts';

/** With more new questions for Git than this, a plan leaves the lease to be rehearsed again. */
const MAX_MISSES = 12;
/** After the last, the plan stays under the lease however long it takes, so that it does end. */
const MAX_REHEARSALS = 3;

/** Runs a plan, which only reads. `name` tells it from the others of the same write. */
export type Planner = <Plan>(
  name: string,
  plan: (ctx: Context, open: OpenDepot) => Promise<Plan>,
) => Promise<Plan>;

interface Steps<Result> {
  /** Runs the plans that `perform` is likely to. Their ids are made up. */
  rehearse(planner: Planner): Promise<unknown>;
  perform(ctx: Context, writer: DepotWriter, planner: Planner): Promise<Result>;
}

/** So much has changed since the rehearsal that its answers are of little use. */
class RehearsalOutdated extends Error {}

class Rehearsal {
  readonly #answers = new AnswerCache();
  /** How many ids each plan took. */
  readonly #ids = new Map<string, number>();

  #stage(ctx: Context, { info, depot }: OpenDepot, onMiss: () => void): [Context, OpenDepot] {
    const view = this.#answers.view(depot, onMiss);
    const store = ctx.app.depots;
    const depots = overriding(store, {
      open: (name) => (name === info.name ? view : store.open(name)),
    });
    return [
      { ...ctx, app: overriding(ctx.app, { depots }) },
      { info, depot: view },
    ];
  }

  outside(ctx: Context, open: OpenDepot): Planner {
    return (name, plan) => {
      let taken = 0;
      const change = async (count: number): Promise<number> => {
        taken += count;
        this.#ids.set(name, taken);
        return -taken;
      };
      this.#ids.delete(name);
      return plan(...this.#stage({ ...ctx, idSources: { change } }, open, () => undefined));
    };
  }

  /** Only the first plan may give up, since a write may follow it. */
  inside(ctx: Context, open: OpenDepot, maxMisses: number): Planner {
    let plans = 0;
    return (name, plan) => {
      let left = plans++ === 0 ? maxMisses : Infinity;
      function onMiss(): void {
        if (--left < 0) throw new RehearsalOutdated();
      }
      const numbering = withIdBlock(ctx, 'change', this.#ids.get(name) ?? 0);
      const planning = plan(...this.#stage(numbering, open, onMiss));
      // In case the plan has caught the error.
      return planning.finally(() => {
        if (left < 0) throw new RehearsalOutdated();
      });
    };
  }
}

/** `writeDepot`, for a write whose plan may take long. */
export async function writeRehearsed<Result>(
  asking: Context,
  name: string,
  { rehearse, perform }: Steps<Result>,
): Promise<Result> {
  const rehearsal = new Rehearsal();
  const { app, actor } = asking;

  for (let round = 1; ; round++) {
    const open = await openDepotForWriting(asking, name);
    await app.turns.pushes.run({ user: actor.id, destination: open.info.name }, () =>
      // A rehearsal can meet another write half done. A real fault comes back under the lease.
      rehearse(rehearsal.outside(asking, open)).catch(() => undefined),
    );
    try {
      return await writeDepot(asking, name, async (writer) => {
        const ctx = await withFreshDirectory(asking);
        authorize(ctx.actor, 'depot.write', { depot: name });
        const maxMisses = round < MAX_REHEARSALS ? MAX_MISSES : Infinity;
        return perform(ctx, writer, rehearsal.inside(ctx, writer, maxMisses));
      });
    } catch (error) {
      if (!(error instanceof RehearsalOutdated)) throw error;
    }
  }
}
