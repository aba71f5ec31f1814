import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../server/core/errors.ts';
import { Lifetime } from '../../server/core/lifetime.ts';
import { addDepot, requestReview } from '../harness/depot.ts';
import { Chance } from '../harness/random.ts';
import { Account } from '../harness/waggle.ts';
import { Client } from './client.ts';
import { startCluster } from './cluster.ts';
import { FAULTS, planFaults } from './faults.ts';
import { Watcher } from './watcher.ts';
import type { Habit, Scene } from './workload.ts';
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
  /** How many steps of each habit were acknowledged. */
  steps: Record<string, number>;
  problems: string[];
}

async function setScene(lifetime: Lifetime, admin: Account, chance: Chance): Promise<Scene> {
  const depot = 'chaos';
  const changes = ['one', 'two', 'three'].map((name) => ({ [name]: 'To be discussed\n' }));
  await addDepot(lifetime, admin, { name: depot, base: { [PAIRED_FILE]: 'Start\n' }, changes });
  const reviews: number[] = [];
  for (const index of changes.keys()) reviews.push(await requestReview(admin, depot, index));
  return { lifetime, chance, depot, reviews };
}

async function formHabits(scene: Scene, admin: Account, complaints: string[]): Promise<Habit[]> {
  const hire = async (user: string): Promise<Client> =>
    new Client(await admin.addUser(user), (complaint) => complaints.push(complaint));
  const [first, second] = [await hire('first'), await hire('second')];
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

function practise(work: Lifetime, habit: Habit, { steps, problems }: Result): void {
  work.repeat(STEP_PAUSE_MS, async () => {
    if (problems.length > 0) return;
    try {
      await habit.step();
      steps[habit.name] = (steps[habit.name] ?? 0) + 1;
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
  // Clients draw from a source of their own, so that their pace does not change the faults.
  const scene = await setScene(lifetime, admin, new Chance(seed + 1));
  // An unexplained error is a problem too, but spoils no data, so the faults go on.
  const complaints: string[] = [];
  const habits = await formHabits(scene, admin, complaints);
  const rooms = ['reviews', 'stream:global', ...scene.reviews.map((id) => `review:${id}`)];
  const watchers = Array.from({ length: 4 }, () => new Watcher(lifetime, admin, rooms));

  async function checkWatchers(): Promise<string[]> {
    const fresh = new Watcher(lifetime, admin, []);
    return (await Promise.all(watchers.map((watcher) => watcher.check(fresh)))).flat();
  }

  const work = lifetime.keep(new Lifetime(), (one) => one.end());
  for (const habit of habits) practise(work, habit, result);
  const chance = new Chance(seed);
  for (const [index, name] of planFaults(chance, faults).entries()) {
    await sleep(chance.below(CALM_MS));
    if (problems.length > 0) break;
    report(`${index + 1}. ${name}`);
    await FAULTS[name](cluster, chance);
    await cluster.untilWhole();
  }
  await work.end();

  for (const habit of habits) problems.push(...(await habit.check()));
  problems.push(...complaints, ...(await checkWatchers()), ...(await cluster.examine()));
  return result;
}

/** Breaks a cluster again and again under working clients. The first problem ends the faults. */
export function runChaos(plan: Plan): Promise<Result> {
  return Lifetime.during((lifetime) => run(lifetime, plan));
}
