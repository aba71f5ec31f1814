import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../server/core/errors.ts';
import { Lifetime } from '../../server/core/lifetime.ts';
import { addDepot, requestReview } from '../harness/depot.ts';
import { SeededRandom } from '../harness/random.ts';
import { Account } from '../harness/waggle.ts';
import { Client } from './client.ts';
import { startCluster } from './cluster.ts';
import { FAULTS, planFaults } from './faults.ts';
import { Watcher } from './watcher.ts';
import type { Scene, Workload } from './workload.ts';
import { commenting, voting } from './workloads/discussing.ts';
import { PAIRED_FILE, pairing } from './workloads/pairing.ts';
import { committing, pushing } from './workloads/shipping.ts';

const STEP_PAUSE_MS = 400;
const CALM_MS = 2000;

export interface Plan {
  seed: number;
  faults: number;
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
): Promise<Workload[]> {
  const addClient = async (user: string): Promise<Client> =>
    new Client(await admin.addUser(user), (complaint) => complaints.push(complaint));
  const [first, second] = [await addClient('first'), await addClient('second')];
  return [
    commenting(first, scene),
    commenting(second, scene),
    voting(first, scene),
    voting(second, scene),
    await pushing(first, scene),
    await committing(second, scene),
    await pairing([first, second], scene),
  ];
}

function keepRunning(work: Lifetime, workload: Workload, { steps, problems }: Result): void {
  work.repeat(STEP_PAUSE_MS, async () => {
    if (problems.length > 0) return;
    try {
      await workload.step();
      steps[workload.name] = (steps[workload.name] ?? 0) + 1;
    } catch (error) {
      problems.push(messageOf(error));
    }
  });
}

async function run(lifetime: Lifetime, { seed, faults, folder, report }: Plan): Promise<Result> {
  const result: Result = { steps: {}, problems: [] };
  const { problems } = result;
  const cluster = await startCluster(lifetime, folder, (problem) => problems.push(problem));
  const admin = await Account.signIn(cluster.balancer.url, 'admin');
  // Clients have their own random numbers, so that their timing does not change the faults.
  const scene = await setScene(lifetime, admin, new SeededRandom(seed + 1));
  // An unexplained error is a problem too, but spoils no data, so the faults go on.
  const complaints: string[] = [];
  const workloads = await createWorkloads(scene, admin, complaints);
  const rooms = ['reviews', 'stream:global', ...scene.reviews.map((id) => `review:${id}`)];
  const watchers = Array.from({ length: 4 }, () => new Watcher(lifetime, admin, rooms));

  async function checkWatchers(): Promise<string[]> {
    const fresh = new Watcher(lifetime, admin, []);
    return (await Promise.all(watchers.map((watcher) => watcher.check(fresh)))).flat();
  }

  const work = lifetime.keep(new Lifetime(), (one) => one.end());
  for (const workload of workloads) keepRunning(work, workload, result);
  const random = new SeededRandom(seed);
  for (const [index, name] of planFaults(random, faults).entries()) {
    await sleep(random.below(CALM_MS));
    if (problems.length > 0) break;
    report(`${index + 1}. ${name}`);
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
