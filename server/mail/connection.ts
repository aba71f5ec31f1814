import { connect, type Socket } from 'node:net';

const MAX_REPLY_BYTES = 1024 * 1024;

interface Target {
  host?: string;
  port?: number | string;
  secure?: boolean;
}

type Done = (error: Error | null, socket: { connection: Socket }) => void;

/**
 * Opens the socket for nodemailer. Its own timeouts measure only silence, so a server that never
 * stops sending would hold a worker and fill the memory.
 */
export function connectionTo(signal: AbortSignal): (target: Target, done: Done) => void {
  return ({ host, port, secure }, done) => {
    const socket = connect({ host, port: Number(port ?? (secure ? 465 : 587)), signal });
    const fail = (error: Error): void => done(error, { connection: socket });
    socket.once('error', fail).once('connect', () => {
      socket.off('error', fail);
      done(null, { connection: socket });
    });
    const watch = setInterval(() => {
      if (socket.bytesRead > MAX_REPLY_BYTES)
        socket.destroy(new Error('its replies went on past 1 MB'));
    }, 100);
    socket.once('close', () => clearInterval(watch));
  };
}
