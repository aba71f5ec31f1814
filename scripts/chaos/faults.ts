import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_MS } from '../../server/core/lease.ts';
import type { Chance } from '../harness/random.ts';
import type { Cluster } from './cluster.ts';
import { ask } from './replica-set.ts';

/** Breaks something and puts it back. The rest is up to the cluster. */
type Fault = (cluster: Cluster, chance: Chance) => Promise<void>;

export const FAULTS = {
  async 'kill a server'({ servers }, chance): Promise<void> {
    const server = chance.oneOf(servers);
    await server.stop('SIGKILL');
    server.start();
  },

  async 'restart the servers in turn'({ servers, untilWhole }): Promise<void> {
    for (const server of servers) {
      await server.stop('SIGTERM');
      server.start();
      await untilWhole();
    }
  },

  'pause a server past its leases'({ servers }, chance): Promise<void> {
    return chance.oneOf(servers).freezeDuring(() => sleep(LEASE_MS + chance.below(2000)));
  },

  "outlast a change stream's resume point"({ servers, replicaSet }, chance): Promise<void> {
    return chance.oneOf(servers).freezeDuring(async () => {
      // The first round outlasts the read that the server has under way.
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

  async 'pause the primary'({ replicaSet }, chance): Promise<void> {
    const { program } = await replicaSet.primary();
    await program.freezeDuring(() => sleep(1000 + chance.below(4000)));
  },

  async "cut the clients' connections"({ balancer }): Promise<void> {
    balancer.cutConnections();
  },

  async 'cut connections to the database'({ replicaSet }, chance): Promise<void> {
    await ask(await replicaSet.primary(), {
      configureFailPoint: 'failCommand',
      mode: { times: 2 + chance.below(10) },
      data: {
        failCommands: ['find', 'findAndModify', 'insert', 'delete', 'commitTransaction'],
        closeConnection: true,
      },
    });
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;

/** Every kind comes once before any comes again. */
export function planFaults(chance: Chance, count: number): FaultName[] {
  const plan: FaultName[] = [];
  while (plan.length < count) {
    const left = Object.keys(FAULTS) as FaultName[];
    while (left.length > 0) plan.push(...left.splice(chance.below(left.length), 1));
  }
  return plan.slice(0, count);
}
