import type { DomainEvent, EventData, EventType } from '../../models/contracts/events.ts';
import type { App, Transaction } from './context.ts';

type Handler<Type extends EventType> = (
  tx: Transaction,
  data: EventData<Type>,
) => Promise<unknown> | undefined;

/** Handlers by event name. No handler may depend on running before or after another. */
export type Reactions = { [Type in EventType]?: Handler<Type> };

declare module './context.ts' {
  interface App {
    /** They keep state consistent, so they run as soon as their event is recorded. */
    reactions: readonly Reactions[];
    /** They only derive feeds and indexes, so they run once the command and its reactions are done. */
    projections: readonly Reactions[];
  }
}

async function handleAll(
  tx: Transaction,
  events: DomainEvent[],
  handlers: readonly Reactions[],
): Promise<void> {
  for (let event = events.shift(); event; event = events.shift()) {
    for (const byType of handlers) {
      const handle = byType[event.type] as Handler<EventType> | undefined;
      if (handle) await handle(tx, event.data);
    }
  }
}

/**
 * The events of one transaction that are still to be handled. An event that a handler records
 * waits until all have seen the current one, so every handler sees events in their stored order.
 */
export class EventQueue {
  readonly #toReactTo: DomainEvent[] = [];
  readonly #toProject: DomainEvent[];
  #isReacting = false;

  /** `unprojected` are an earlier transaction's, whose reactions have run. */
  constructor(unprojected: readonly DomainEvent[] = []) {
    this.#toProject = [...unprojected];
  }

  /** Those that some projection has yet to see. */
  unprojected({ projections }: App): DomainEvent[] {
    return this.#toProject.filter(({ type }) => projections.some((byType) => type in byType));
  }

  async add(tx: Transaction, event: DomainEvent): Promise<void> {
    this.#toReactTo.push(event);
    this.#toProject.push(event);
    if (this.#isReacting) return;

    this.#isReacting = true;
    try {
      await handleAll(tx, this.#toReactTo, tx.app.reactions);
    } finally {
      this.#isReacting = false;
    }
  }

  project(tx: Transaction): Promise<void> {
    return handleAll(tx, this.#toProject, tx.app.projections);
  }
}
