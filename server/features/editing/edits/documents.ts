import type { StoredEvent } from '../../../../models/contracts/events.ts';
import { actorForProof, isStillValid, type Proof } from '../../../access/authenticate.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import { type App, type Context, contextFor, SYSTEM } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { answerFlush } from './await-typing.ts';
import { updateSeats } from './cleanup.ts';
import { isLive, mergeCopy, withLateTyping } from './late-typing.ts';
import { changeEdit, loadEdit, loadWritableEdit, withAuthors } from './store.ts';
import { appendUpdates, compact, readUpdates, withEditLock } from './updates.ts';

const COMPACT_AFTER_ROWS = 500;

/** How long the people of a dead process stay listed. */
const SEAT_MS = 25_000;

interface Batch {
  updates: Uint8Array[];
  users: Set<string>;
  keys: Set<string>;
  stored: Promise<void>;
}

/** What the realtime layer asks of the server for Yjs documents: access, and storage. */
export class EditDocuments {
  readonly process: string;
  readonly #app: App;
  readonly #system: Context;
  readonly #batches = new Map<string, Batch>();
  readonly #rowsSinceCompacting = new Map<string, number>();
  /** An edit never loses an author, so these need not be looked up again. */
  readonly #credited = new Map<string, string[]>();

  constructor(app: App) {
    this.process = app.processId;
    this.#app = app;
    this.#system = contextFor(app, SYSTEM);
  }

  get maxTextBytes(): number {
    return this.#app.settings.limits.editor_bytes;
  }

  async admit(proof: Proof | null, id: string): Promise<{ who: Proof; hasEnded: boolean }> {
    const accounts = await this.#app.authCache.now();
    if (!proof || !(await isStillValid(this.#app, accounts, proof))) {
      throw new NotSignedIn('Log in to edit files.');
    }
    const actor = await actorForProof(this.#app, accounts, proof);
    const { ending } = await loadWritableEdit(contextFor(this.#app, actor), id);
    return { who: proof, hasEnded: ending !== null };
  }

  endedBy(event: StoredEvent): string | null {
    return event.type === 'edit.updated' && event.data.edit.ending ? event.data.edit.id : null;
  }

  async onEvent(event: StoredEvent): Promise<void> {
    if (event.type === 'edit.saving') await answerFlush(this.#system, event.data);
  }

  load(id: string): Promise<Uint8Array[]> {
    return readUpdates(this.#app, id);
  }

  /** An update is written at once. Those that arrive meanwhile go together in the next write. */
  store(
    id: string,
    { update, user, keys }: { update: Uint8Array; user: string | null; keys: string[] },
  ): Promise<void> {
    const batch: Batch = this.#batches.get(id) ?? {
      updates: [],
      users: new Set(),
      keys: new Set(),
      stored: withEditLock(this.#app, id, () => this.#write(id, batch)),
    };
    this.#batches.set(id, batch);
    batch.updates.push(update);
    if (user !== null) batch.users.add(user);
    for (const key of keys) batch.keys.add(key);
    return batch.stored;
  }

  mergeLate(id: string, copy: Uint8Array, user: string): Promise<Uint8Array> {
    return mergeCopy(this.#system, id, copy, user);
  }

  async seat(id: string, users: string[], left: string[]): Promise<void> {
    const seats = { process: this.process, users, until: inMilliseconds(SEAT_MS) };
    await updateSeats(this.#system, id, seats, left);
    // The last to leave waits for the writes under way, which a stopping server relies on.
    if (users.length === 0)
      await withEditLock(this.#app, id, async () => this.#credited.delete(id));
    const rows = this.#rowsSinceCompacting.get(id) ?? 0;
    if (rows < (users.length === 0 ? 1 : COMPACT_AFTER_ROWS)) return;
    this.#rowsSinceCompacting.delete(id);
    await compact(this.#app, id);
  }

  async #write(id: string, { updates, users, keys }: Batch): Promise<void> {
    this.#batches.delete(id);
    // Record the authors first, so that no save finds text without its author.
    await this.#credit(id, [...users]);
    await appendUpdates(this.#system.db, id, updates, this.process);
    this.#rowsSinceCompacting.set(id, (this.#rowsSinceCompacting.get(id) ?? 0) + updates.length);
    // Checked after the write: a save that ends the edit after this check finds the typing itself.
    if (users.size > 0) await this.#noteIfLate(id, [...keys], [...users]);
  }

  async #noteIfLate(id: string, keys: string[], users: string[]): Promise<void> {
    const edit = await loadEdit(this.#system, id);
    if (keys.every((key) => isLive(edit, key) || !edit.keys.includes(key))) return;
    await changeEdit(this.#system, id, (current) => withLateTyping(current, keys, users));
  }

  async #credit(id: string, users: string[]): Promise<void> {
    const known = this.#credited.get(id);
    if (known && users.every((user) => known.includes(user))) return;
    const { authors } = await loadEdit(this.#system, id);
    if (users.some((user) => !authors.includes(user))) {
      await changeEdit(this.#system, id, (edit) => withAuthors(edit, users));
    }
    this.#credited.set(id, [...authors, ...users]);
  }
}
