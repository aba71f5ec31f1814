import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { freePort, untilAnswering } from '../harness/processes.ts';
import { COMMAND, PASSWORD } from '../harness/waggle.ts';
import { type Balancer, startBalancer } from './balancer.ts';
import { Program } from './program.ts';
import { ReplicaSet } from './replica-set.ts';

export interface Cluster {
  servers: Program[];
  replicaSet: ReplicaSet;
  balancer: Balancer;
  untilHealthy(): Promise<void>;
  /** What `waggle doctor` finds, which includes `git fsck`. */
  examine(): Promise<string[]>;
}

/** Two Waggle processes behind a balancer, on one data folder and a replica set. */
export async function startCluster(
  lifetime: Lifetime,
  folder: string,
  onUnplannedExit: (problem: string) => void,
): Promise<Cluster> {
  const replicaSet = await ReplicaSet.start(lifetime, folder, onUnplannedExit);
  const ports = [await freePort(), await freePort()];
  const balancer = await startBalancer(lifetime, ports);
  const env = {
    WAGGLE_DATA: join(folder, 'data'),
    WAGGLE_MONGO_URL: replicaSet.url,
    WAGGLE_URL: balancer.url,
    WAGGLE_ADMIN_PASSWORD: PASSWORD,
    WAGGLE_REQUIRE_LOGIN: 'false',
  };

  await mkdir(env.WAGGLE_DATA, { recursive: true });
  const settings = { reviews: { queue_retries: 1 }, outbound: { allow: '127.0.0.1' } };
  await writeFile(join(env.WAGGLE_DATA, 'waggle.json'), JSON.stringify(settings));

  const servers = ports.map((port, index) => {
    const name = `waggle-${index}`;
    const program = new Program({
      name,
      command: [process.execPath, COMMAND, 'serve', '--port', String(port)],
      env,
      logFile: join(folder, `${name}.log`),
      onUnplannedExit,
    });
    lifetime.keep(program, () => program.stop('SIGKILL')).start();
    return program;
  });

  async function untilHealthy(): Promise<void> {
    await replicaSet.primary();
    for (const port of ports) await untilAnswering(`http://127.0.0.1:${port}/healthz`);
  }

  function examine(): Promise<string[]> {
    const options = { env: { ...process.env, ...env } };
    return promisify(execFile)(process.execPath, [COMMAND, 'doctor'], options).then(
      () => [],
      ({ stdout, stderr }) => [`waggle doctor says:\n${stdout}${stderr}`],
    );
  }

  await untilHealthy();
  return { servers, replicaSet, balancer, untilHealthy, examine };
}
