import type { DomainEvent } from '../../models/contracts/events.ts';
import { topicsIn } from '../../models/rules/topics.ts';
import type { Context, Transaction } from './context.ts';
import type { EventQueue } from './reactions.ts';

type Base = Context & Pick<Transaction, 'afterCommit' | 'happened'>;

/** Adds `record` to a context in a transaction. `topics` gathers those of all that it records. */
export function recording(
  base: Base,
  events: EventQueue,
): { tx: Transaction; topics: Set<string> } {
  const allTopics = new Set<string>();
  const tx: Transaction = {
    ...base,
    async record(event: DomainEvent): Promise<void> {
      const actor = base.actor.id;
      const topics = topicsIn(event.data, actor);
      const requestKey = base.requestKey?.key ?? null;
      for (const topic of topics) allTopics.add(topic);
      await base.db.events.insert({ ...event, actor, requestKey, topics, at: new Date() });
      await events.add(tx, event);
    },
  };
  return { tx, topics: allTopics };
}
