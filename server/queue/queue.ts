import { setTimeout as sleep } from 'node:timers/promises';
import type { TaskType } from '../../models/db/records.ts';
import type { Task } from '../../models/db/schemas/system.ts';
import { actorFor } from '../access/authenticate.ts';
import { systemActor } from '../access/directory.ts';
import { type App, type Context, contextFor } from '../core/context.ts';
import { Unavailable } from '../core/errors.ts';
import type { Claim } from '../core/fair-turns.ts';
import type { TurnKind } from '../core/turns.ts';
import { Attempts } from './attempts.ts';
import { FairLane } from './fair-lane.ts';
import { putBack, take } from './store.ts';
import { LANES, type Lane, type TaskHandlers } from './tasks.ts';

declare module '../core/context.ts' {
  interface App {
    queue: Queue;
  }
}

const POLL_MS = 1000;
const WAIT_POLL_MS = 25;
const TURN_POLL_MS = 250;

/** Runs stored tasks. A worker leases its task, so the task of a dead process becomes due again. */
export class Queue {
  readonly #app: () => App;
  readonly #handlers: TaskHandlers;
  readonly #running = new Set<Promise<unknown>>();
  /** The attempts under way in this process, by the id of their task. */
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #stopping = new AbortController();
  readonly #attempts = new Attempts();
  readonly #busyWorkers = new Map<Lane, number>();
  readonly #fairLanes = new Map<TurnKind, FairLane>();
  /** The kinds that run until none of their tasks is due, even without workers. */
  readonly #draining = new Set<TurnKind>();
  #workers = 0;
  #poller: NodeJS.Timeout | undefined;

  /** The app is passed as a function, since it is built after its queue. */
  constructor(app: () => App, handlers: TaskHandlers) {
    this.#app = app;
    this.#handlers = handlers;
  }

  get workers(): number {
    return this.#workers;
  }

  /** Sets the number of workers in each lane. Surplus workers finish their tasks first. */
  setWorkers(workers: number): void {
    this.#workers = workers;
    this.#poller ??= setInterval(() => this.#inBackground(this.#poll()), POLL_MS);
    this.#inBackground(this.#poll());
  }

  /** Adds a worker that retires as soon as no task is due. */
  drain(): void {
    for (const lane of LANES) this.#wakeLane(lane, { extra: 1 });
    for (const { turns } of Object.values(this.#handlers)) {
      if (!turns || this.#draining.has(turns.kind)) continue;
      this.#draining.add(turns.kind);
      this.#inBackground(this.#drainKind(turns.kind));
    }
  }

  /** Has a worker look for a task of this type, which was just stored. */
  wake(type: TaskType): void {
    const kind = this.#kindOf(type);
    if (kind) this.#wakeKind(kind);
    else this.#wakeLane(this.#laneOf(type), { isForOne: true });
  }

  /** Finds what other processes have stored, and what has come due since. */
  async #poll(): Promise<void> {
    const { tasks } = this.#app().database.tables;
    const types = await tasks.distinct('type', { due: { $lte: new Date() } });
    const inLanes = types.filter((type) => !this.#kindOf(type));
    for (const lane of new Set(inLanes.map((type) => this.#laneOf(type)))) this.#wakeLane(lane);
    for (const kind of new Set(types.flatMap((type) => this.#kindOf(type) ?? [])))
      this.#wakeKind(kind);
  }

  get #types(): TaskType[] {
    return Object.keys(this.#handlers) as TaskType[];
  }

  #kindOf(type: TaskType): TurnKind | undefined {
    return this.#handlers[type]?.turns?.kind;
  }

  #typesOf(kind: TurnKind): TaskType[] {
    return this.#types.filter((type) => this.#kindOf(type) === kind);
  }

  #wakeKind(kind: TurnKind): void {
    this.#inBackground(this.#fairLaneOf(kind).fill());
  }

  async #drainKind(kind: TurnKind): Promise<void> {
    const { tasks } = this.#app().database.tables;
    const type = { $in: this.#typesOf(kind) };
    try {
      while (!this.#stopping.signal.aborted) {
        if (!(await tasks.findOne({ type, due: { $lte: new Date() } }))) return;
        await this.#fairLaneOf(kind).fill();
        await sleep(WAIT_POLL_MS);
      }
    } finally {
      this.#draining.delete(kind);
    }
  }

  #fairLaneOf(kind: TurnKind): FairLane {
    const type = { $in: this.#typesOf(kind) };
    const isOn = (): boolean =>
      (this.#workers > 0 || this.#draining.has(kind)) && !this.#stopping.signal.aborted;
    const lane =
      this.#fairLanes.get(kind) ??
      new FairLane(this.#app().turns[kind], {
        take: async (filter) => (isOn() ? take(this.#app(), { ...filter, type }) : null),
        putBack: (task, notes) => putBack(this.#app(), task, notes),
        claimOf: (task) => this.#claimOf(task),
        start: (task, onEnd) => {
          const run = this.#start(task).finally(onEnd);
          this.#inBackground(run.finally(() => this.#wakeKind(kind)));
        },
      });
    this.#fairLanes.set(kind, lane);
    return lane;
  }

  async #claimOf<Type extends TaskType>(task: Task<Type>): Promise<Claim> {
    const ctx = await this.#contextOf(task);
    // What makes this fail makes the task fail too, and is reported there.
    const rest = await this.#handlers[task.type].turns?.claim(ctx, task.payload).catch(() => ({}));
    return { ...rest, user: task.askedBy ?? task.actor };
  }

  async #contextOf({ actor }: Pick<Task, 'actor'>): Promise<Context> {
    const app = this.#app();
    return contextFor(app, await (actor === null ? systemActor(app) : actorFor(app, actor)));
  }

  #laneOf(type: TaskType): Lane {
    return this.#handlers[type]?.lane ?? 'own';
  }

  #busyIn(lane: Lane): number {
    return this.#busyWorkers.get(lane) ?? 0;
  }

  #wakeLane(lane: Lane, { extra = 0, isForOne = false } = {}): void {
    if (this.#busyIn(lane) >= this.#workers + extra || this.#stopping.signal.aborted) return;
    this.#busyWorkers.set(lane, this.#busyIn(lane) + 1);
    const retire = (): unknown => this.#busyWorkers.set(lane, this.#busyIn(lane) - 1);
    this.#inBackground(this.#work(lane, extra, isForOne).finally(retire));
  }

  #inBackground(work: Promise<void>): void {
    this.#track(work).catch((error: unknown) =>
      this.#app().log.error({ err: error }, 'The queue is stuck'),
    );
  }

  /** Waits until a task is over, and runs it here rather than wait for a free worker. */
  async finish(id: string): Promise<void> {
    while ((await this.#app().database.tables.tasks.count({ id })) > 0) {
      if (this.#stopping.signal.aborted) {
        throw new Unavailable('The server is stopping. It will finish this when it is back.');
      }
      const task = await take(this.#app(), { id });
      if (task) await this.#track(this.#runInTurn(task));
      else await (this.#underWay.get(id)?.catch(() => undefined) ?? sleep(WAIT_POLL_MS));
    }
  }

  /** Puts the task back, and pauses, if it needs a turn and none is free. */
  async #runInTurn(task: Task): Promise<void> {
    const kind = this.#kindOf(task.type);
    if (!kind) return this.#start(task);
    const release = this.#app().turns[kind].tryTake(await this.#claimOf(task));
    if (!release) {
      await putBack(this.#app(), task);
      return sleep(TURN_POLL_MS);
    }
    await this.#start(task).finally(release);
    this.#wakeKind(kind);
  }

  async stop(): Promise<void> {
    clearInterval(this.#poller);
    this.#stopping.abort();
    this.#attempts.stop();
    // A lane may still start the task that it was taking.
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    this.#running.add(work);
    return work.finally(() => this.#running.delete(work));
  }

  async #work(lane: Lane, extra: number, isForOne: boolean): Promise<void> {
    const types = this.#types.filter((type) => !this.#kindOf(type) && this.#laneOf(type) === lane);
    let mayBeBehind = !isForOne;
    while (!this.#stopping.signal.aborted && this.#busyIn(lane) <= this.#workers + extra) {
      const task = await take(this.#app(), { type: { $in: types } });
      if (!task) return;
      if (mayBeBehind) this.#wakeLane(lane);
      mayBeBehind = true;
      await this.#start(task);
    }
  }

  #start(task: Task): Promise<void> {
    const attempt = this.#run(task).finally(() => this.#underWay.delete(task.id));
    this.#underWay.set(task.id, attempt);
    return attempt;
  }

  async #run<Type extends TaskType>(task: Task<Type>): Promise<void> {
    return this.#attempts.make(await this.#contextOf(task), task, this.#handlers[task.type]);
  }
}
