import { Router } from 'express';
import { collectDefaultMetrics, Gauge, register } from 'prom-client';
import { authorize } from '../../../access/policy.ts';
import { type App, contextFor } from '../../../core/context.ts';
import { Unavailable } from '../../../core/errors.ts';
import { identifyCaller } from '../../../http/caller.ts';
import { answerFailures, sendAsChallenge } from '../../../http/failures.ts';
import { listTasks } from '../workers/index.ts';

export interface Sockets {
  isLive(): boolean;
  count(): number;
}

collectDefaultMetrics();
const socketGauge = new Gauge({ name: 'waggle_sockets', help: 'Connected Socket.IO clients' });
const taskGauge = new Gauge({
  name: 'waggle_tasks',
  help: 'Tasks of all processes together',
  labelNames: ['state'],
});

/** Liveness, readiness and metrics, for whatever watches the server. */
export function monitoringRouter(app: App, sockets: Sockets): Router {
  return Router()
    .get('/livez', (_request, response) => response.json({ ok: true }))
    .get('/healthz', async (_request, response) => {
      await app.database.native.command({ ping: 1 });
      if (!sockets.isLive()) throw new Unavailable('The event feed is not running.');
      response.json({ ok: true });
    })
    .get('/metrics', async (request, response) => {
      const { actor } = await identifyCaller(app, request);
      authorize(actor, 'site.manage');
      const { counts } = await listTasks(contextFor(app, actor));
      taskGauge.set({ state: 'current' }, counts.currentTasks);
      taskGauge.set({ state: 'future' }, counts.futureTasks);
      taskGauge.set({ state: 'failed' }, counts.failedTasks);
      socketGauge.set(sockets.count());
      response.type(register.contentType).send(await register.metrics());
    })
    .use(answerFailures(app.log, sendAsChallenge));
}
