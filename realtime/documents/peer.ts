import type { WebSocket } from 'ws';
import type { RoomRefusal } from '../../models/contracts/rooms.ts';
import { Backlog } from '../backlog.ts';
import type { Identity } from '../host.ts';

/** y-websocket reconnects after any code except those from 4400 to 4499. */
export const CLOSE = {
  comeBack: 1012,
  malformed: 4400,
  ended: 4409,
  tooLarge: 4413,
  refusalBase: 4000,
};

/** A closing page sends 1001. y-websocket's `disconnect`, like a lost connection, sends no code. */
const ON_PURPOSE = [1000, 1001, CLOSE.ended];

/** One connection to a document. While its access is being checked, all its messages are held. */
export class Peer<Who extends Identity> {
  readonly who: Who;
  /** It looks on from elsewhere, and is not listed among the people who edit. */
  readonly isWatching: boolean;
  readonly #socket: WebSocket;
  readonly #held: (() => void)[] = [];
  readonly #backlog = new Backlog();
  #checks = 0;
  #answeredPing = true;
  #wasClosed = false;

  constructor(socket: WebSocket, who: Who, isWatching = false) {
    this.isWatching = isWatching;
    this.#socket = socket;
    this.who = who;
    socket.on('pong', () => {
      this.#answeredPing = true;
    });
    // `ws` closes the connection itself after a bad frame.
    socket.on('error', () => undefined);
  }

  /** Whether the server has closed the connection. */
  get wasClosed(): boolean {
    return this.#wasClosed;
  }

  /** Messages that arrived before the client closed are still delivered. */
  listen(onMessage: (bytes: Uint8Array) => void, onClose: (isOnPurpose: boolean) => void): void {
    this.#socket.on('message', (data: Buffer) =>
      this.#whenAdmitted(() => this.#wasClosed || onMessage(data)),
    );
    this.#socket.on('close', (code) =>
      this.#whenAdmitted(() => onClose(ON_PURPOSE.includes(code))),
    );
  }

  send(message: Uint8Array): void {
    this.#whenAdmitted(() => {
      if (!this.#backlog.hasRoom(this.#socket.bufferedAmount, message.length))
        this.#socket.terminate();
      else if (!this.#wasClosed) this.#socket.send(message);
    });
  }

  /** Holds all traffic until `refusal` is known, and closes if there is one. */
  async check(refusal: Promise<RoomRefusal | null>): Promise<void> {
    this.#checks += 1;
    const found = await refusal;
    if (found) this.refuse(found);
    this.#checks -= 1;
    if (this.#checks === 0) for (const action of this.#held.splice(0)) action();
  }

  /** Ends the connection if the last ping went unanswered. */
  ping(): void {
    if (this.#answeredPing) this.#socket.ping();
    else this.#socket.terminate();
    this.#answeredPing = false;
  }

  refuse({ code }: RoomRefusal): void {
    this.close(code < 500 ? CLOSE.refusalBase + code : CLOSE.comeBack);
  }

  close(code: number): void {
    this.#wasClosed = true;
    this.#socket.close(code);
  }

  #whenAdmitted(action: () => void): void {
    if (this.#checks > 0) this.#held.push(action);
    else action();
  }
}
