import type { StoredEvent } from '../../models/contracts/events.ts';
import type { Identity } from '../host.ts';

/** Access checks and storage, which the server passes in. */
export interface DocumentHost<Who extends Identity> {
  /** Names this process, in the rows that `store` writes. */
  readonly process: string;
  /** Throws unless they may write to the document now. */
  admit(who: Who | null, document: string): Promise<Who>;
  /** The document that an event has closed, if any. */
  closedBy(event: StoredEvent): string | null;
  /** Includes everything that `store` was asked for before. */
  load(document: string): Promise<Uint8Array[]>;
  /** Resolves once the update is on disk. `user` typed it. */
  store(document: string, update: Uint8Array, user: string | null): Promise<void>;
  /** Hears who has the document open in this process: on each change, and every few seconds. */
  seat(document: string, users: string[]): Promise<void>;
}
