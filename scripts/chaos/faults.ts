import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_MS } from '../../server/core/lease.ts';
import type { SeededRandom } from '../harness/random.ts';
import type { Cluster } from './cluster.ts';
import { ask } from './replica-set.ts';

/** Breaks something and restores it. The cluster must recover by itself. */
type Fault = (cluster: Cluster, random: SeededRandom) => Promise<void>;

export const FAULTS = {
  async 'kill a server'({ servers }, random): Promise<void> {
    const server = random.oneOf(servers);
    await server.stop('SIGKILL');
    server.start();
  },

  async 'restart the servers in turn'({ servers, untilHealthy }): Promise<void> {
    for (const server of servers) {
      await server.stop('SIGTERM');
      server.start();
      await untilHealthy();
    }
  },

  'pause a server past its leases'({ servers }, random): Promise<void> {
    return random.oneOf(servers).freezeDuring(() => sleep(LEASE_MS + random.below(2000)));
  },

  "outlast a change stream's resume point"({ servers, replicaSet }, random): Promise<void> {
    return random.oneOf(servers).freezeDuring(async () => {
      // Twice, since the read that the paused server has under way moves its resume point once.
      await replicaSet.overwriteHistory();
      await replicaSet.overwriteHistory();
    });
  },

  async 'kill the primary'({ replicaSet }): Promise<void> {
    const { program } = await replicaSet.primary();
    await program.stop('SIGKILL');
    program.start();
  },

  async 'step the primary down'({ replicaSet }): Promise<void> {
    const stepDown = { replSetStepDown: 2, secondaryCatchUpPeriodSecs: 1, force: true };
    await ask(await replicaSet.primary(), stepDown);
  },

  async 'pause the primary'({ replicaSet }, random): Promise<void> {
    const { program } = await replicaSet.primary();
    await program.freezeDuring(() => sleep(1000 + random.below(4000)));
  },

  async "cut the clients' connections"({ balancer }): Promise<void> {
    balancer.cutConnections();
  },

  async 'cut connections to the database'({ replicaSet }, random): Promise<void> {
    await ask(await replicaSet.primary(), {
      configureFailPoint: 'failCommand',
      mode: { times: 2 + random.below(10) },
      data: {
        failCommands: ['find', 'findAndModify', 'insert', 'delete', 'commitTransaction'],
        closeConnection: true,
      },
    });
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;

/** Every kind comes once before any comes again. */
export function planFaults(random: SeededRandom, count: number): FaultName[] {
  const plan: FaultName[] = [];
  while (plan.length < count) {
    const left = Object.keys(FAULTS) as FaultName[];
    while (left.length > 0) plan.push(...left.splice(random.below(left.length), 1));
  }
  return plan.slice(0, count);
}
