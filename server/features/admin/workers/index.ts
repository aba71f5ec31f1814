export { Heartbeat } from './heartbeat.ts';
export { liveProcesses, loadReport, loadStatus } from './status.ts';
export { listTasks } from './tasks.ts';
export { startWorker } from './workers.ts';
