import type { IncomingHttpHeaders } from 'node:http';
import type { EventType, LiveEvent, StoredEvent } from '../../../models/contracts/events.ts';
import { type RoomRefusal, type Snapshot, SocketAuth } from '../../../models/contracts/rooms.ts';
import type { ClusterTime } from '../../../models/db/database.ts';
import { actorFor, authenticate, type Proof, stillHolds } from '../../access/authenticate.ts';
import { type Credentials, readCredentials } from '../../access/credentials.ts';
import { isOwnOrigin } from '../../core/address.ts';
import { type App, type Context, contextFor } from '../../core/context.ts';
import { NotFound, NotSignedIn } from '../../core/errors.ts';
import type { Broadcast, Broadcasts, RoomDefinition, RoomDefinitions } from '../../core/live.ts';
import { parse } from '../../core/parse.ts';
import { asRefusal } from '../../http/failures.ts';

interface Handshake {
  headers: IncomingHttpHeaders;
  auth: object;
  address: string;
}

/** What the realtime layer asks of the server: who is there, what may they see, in what form. */
export class Rooms {
  readonly #app: App;
  readonly #definitions: RoomDefinition<Snapshot>[];
  readonly #broadcasts: Broadcasts;

  constructor(app: App, definitions: RoomDefinitions, broadcasts: Broadcasts) {
    this.#app = app;
    this.#definitions = Object.values(definitions);
    this.#broadcasts = broadcasts;
  }

  #find(name: string): [room: RoomDefinition<Snapshot>, key: string] {
    for (const room of this.#definitions) {
      const match = room.name.exec(name);
      if (match) return [room, match[1] ?? ''];
    }
    throw new NotFound(`There is no room ${name}.`);
  }

  #broadcastOf(type: EventType): Broadcast<StoredEvent> | undefined {
    return this.#broadcasts[type];
  }

  acceptsOrigin(headers: IncomingHttpHeaders): boolean {
    return isOwnOrigin(this.#app.settings, headers);
  }

  identify(handshake: Handshake): Promise<Proof | null> {
    return authenticate(this.#app, this.#credentialsIn(handshake), handshake.address);
  }

  #credentialsIn({ headers, auth }: Handshake): Credentials | null {
    if (Object.keys(auth).length === 0) return readCredentials(this.#app.settings, headers);
    const { user, token } = parse(SocketAuth, auth);
    return { kind: 'basic', user, secret: token };
  }

  /** Rights are read afresh each time: those at connection time may be long gone. */
  async admit(proof: Proof | null, name: string): Promise<Context> {
    if (proof && !(await stillHolds(this.#app.database.tables, proof))) {
      throw new NotSignedIn('Your session has expired.');
    }
    const viewer = contextFor(this.#app, await actorFor(this.#app, proof?.user ?? null));
    const [room, key] = this.#find(name);
    await room.admit(viewer, key);
    return viewer;
  }

  snapshot(viewer: Context, name: string): Promise<{ result: Snapshot; time: ClusterTime }> {
    const [room, key] = this.#find(name);
    return this.#app.database.snapshot<Snapshot>((db) => room.snapshot({ ...viewer, db }, key));
  }

  roomsOf(event: StoredEvent): string[] {
    return this.#broadcastOf(event.type)?.rooms(event.data) ?? [];
  }

  present(viewer: Context, room: string, event: StoredEvent): LiveEvent | null {
    return this.#broadcastOf(event.type)?.present(viewer, event, room) ?? null;
  }

  explain(error: unknown): RoomRefusal {
    const { message, status } = asRefusal(error, this.#app.log);
    return { error: message, code: status };
  }
}
