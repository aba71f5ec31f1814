import type { DomainEvent, EventType } from '../../../../models/contracts/events.ts';
import { changesBetween, type Fact } from '../../../../models/rules/facts.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { AUDITED, type Auditor } from './audited.ts';
import type { Note } from './targets.ts';

async function lastFacts({ db }: Transaction, { kind, key, action }: Note): Promise<Fact[]> {
  if (action === 'added') return [];
  const about = { kind, key: String(key), facts: { $ne: null } };
  return (await db.audit.findOne(about, { sort: { id: -1 } }))?.facts ?? [];
}

async function store(tx: Transaction, note: Note): Promise<void> {
  const { kind, key, name, action, facts = null, projects = [] } = note;
  const changes = facts ? changesBetween(await lastFacts(tx, note), facts) : (note.changes ?? []);
  // A new picture or description changes nobody's rights.
  if (action === 'changed' && changes.length === 0) return;

  const id = await nextId(tx, 'audit');
  const entry = { id, time: now(), user: tx.actor.id, kind, action, name, changes };
  await tx.db.audit.insert({ ...entry, key: String(key), facts, projects });
  await tx.record({ type: 'audit.added', data: { id, projects } });
}

/** An entry is a record of its own, not derived, so it is written with the act. */
export const auditReactions: Reactions = Object.fromEntries(
  Object.entries(AUDITED).map(([type, audit]) => [
    type,
    async (tx: Transaction, data: DomainEvent['data']): Promise<void> => {
      for (const note of await (audit as Auditor<EventType>)(data, tx)) await store(tx, note);
    },
  ]),
);
