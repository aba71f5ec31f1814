import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../server/core/errors.ts';
import { Lifetime } from '../../server/core/lifetime.ts';
import { addDepot, requestReview } from '../harness/depot.ts';
import { until } from '../harness/processes.ts';
import { SeededRandom } from '../harness/random.ts';
import { Account } from '../harness/waggle.ts';
import { Client } from './client.ts';
import { startCluster } from './cluster.ts';
import { FAULTS, type FaultName, planFaults } from './faults.ts';
import { Watcher } from './watcher.ts';
import type { Scene, Workload } from './workload.ts';
import { commenting, voting } from './workloads/discussing.ts';
import { PAIRED_FILE, pairing } from './workloads/pairing.ts';
import { QUEUEING, queueing } from './workloads/queueing.ts';
import { committing, pushing } from './workloads/shipping.ts';

const STEP_PAUSE_MS = 400;
const CALM_MS = 2000;
const REVIEWS_PER_KILL = 8;
const PATIENCE_MS = 600_000;

export interface Plan {
  seed: number;
  faults: number;
  /** Set to run only the commit queue, with servers being killed, until this many reviews entered. */
  queued?: number;
  /** How long each client rests between its steps. */
  pauseMs?: number;
  /** For the data and the logs. */
  folder: string;
  report(line: string): void;
}

export interface Result {
  /** How many steps of each workload were acknowledged. */
  steps: Record<string, number>;
  problems: string[];
}

async function setScene(lifetime: Lifetime, admin: Account, random: SeededRandom): Promise<Scene> {
  const depot = 'chaos';
  const changes = ['one', 'two', 'three'].map((name) => ({ [name]: 'To be discussed\n' }));
  await addDepot(lifetime, admin, { name: depot, base: { [PAIRED_FILE]: 'Start\n' }, changes });
  const reviews: number[] = [];
  for (const index of changes.keys()) reviews.push(await requestReview(admin, depot, index));
  return { lifetime, random, depot, reviews };
}

async function createWorkloads(
  scene: Scene,
  admin: Account,
  complaints: string[],
  { seed, queued }: Plan,
): Promise<Workload[]> {
  const addClient = async (user: string): Promise<Client> =>
    new Client(await admin.addUser(user), (complaint) => complaints.push(complaint));
  const queue = await queueing(await addClient('queuer'), admin, scene, seed);
  if (queued) return [queue];
  const [first, second] = [await addClient('first'), await addClient('second')];
  return [
    commenting(first, scene),
    commenting(second, scene),
    voting(first, scene),
    voting(second, scene),
    await pushing(first, scene),
    await committing(second, scene),
    await pairing([first, second], scene),
    queue,
  ];
}

function keepRunning(work: Lifetime, workload: Workload, plan: Plan, result: Result): void {
  const { steps, problems } = result;
  work.repeat(plan.pauseMs ?? STEP_PAUSE_MS, async () => {
    if (problems.length > 0) return;
    try {
      await workload.step();
      steps[workload.name] = (steps[workload.name] ?? 0) + 1;
    } catch (error) {
      problems.push(messageOf(error));
    }
  });
}

async function* faultsOf(
  plan: Plan,
  random: SeededRandom,
  result: Result,
): AsyncIterable<FaultName> {
  if (!plan.queued) return yield* planFaults(random, plan.faults);
  const entered = (): number => result.steps[QUEUEING] ?? 0;
  while (entered() < plan.queued) {
    // By progress and not by time, since kills that come faster than leases end stop all work.
    const next = Math.min(plan.queued, entered() + 1 + random.below(2 * REVIEWS_PER_KILL));
    const isDue = async (): Promise<boolean> => entered() >= next || result.problems.length > 0;
    await until(`${next} reviews have entered`, isDue, PATIENCE_MS);
    yield 'kill a server';
  }
}

async function run(lifetime: Lifetime, plan: Plan): Promise<Result> {
  const { seed, folder, report } = plan;
  const result: Result = { steps: {}, problems: [] };
  const { problems } = result;
  const cluster = await startCluster(lifetime, folder, (problem) => problems.push(problem));
  const admin = await Account.signIn(cluster.balancer.url, 'admin');
  // Clients have their own random numbers, so that their timing does not change the faults.
  const scene = await setScene(lifetime, admin, new SeededRandom(seed + 1));
  // An unexplained error is a problem too, but spoils no data, so the faults go on.
  const complaints: string[] = [];
  const workloads = await createWorkloads(scene, admin, complaints, plan);
  const rooms = ['reviews', 'stream:global', ...scene.reviews.map((id) => `review:${id}`)];
  const watchers = Array.from({ length: 4 }, () => new Watcher(lifetime, admin, rooms));

  async function checkWatchers(): Promise<string[]> {
    const fresh = new Watcher(lifetime, admin, []);
    return (await Promise.all(watchers.map((watcher) => watcher.check(fresh)))).flat();
  }

  const work = lifetime.keep(new Lifetime(), (one) => one.end());
  for (const workload of workloads) keepRunning(work, workload, plan, result);
  const random = new SeededRandom(seed);
  let count = 0;
  for await (const name of faultsOf(plan, random, result)) {
    await sleep(random.below(CALM_MS));
    if (problems.length > 0) break;
    report(`${++count}. ${name}`);
    await FAULTS[name](cluster, random);
    await cluster.untilHealthy();
  }
  await work.end();

  for (const workload of workloads) problems.push(...(await workload.check()));
  problems.push(...complaints, ...(await checkWatchers()), ...(await cluster.examine()));
  return result;
}

/** Breaks a cluster again and again under working clients. The first problem ends the faults. */
export function runChaos(plan: Plan): Promise<Result> {
  return Lifetime.during((lifetime) => run(lifetime, plan));
}
