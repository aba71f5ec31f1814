import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { itemAt } from '../harness/random.ts';

export interface Balancer {
  url: string;
  cutConnections(): void;
}

/** A round-robin TCP proxy, without sticky sessions or health checks. */
export async function startBalancer(lifetime: Lifetime, ports: number[]): Promise<Balancer> {
  const sockets = new Set<Socket>();
  let turn = 0;

  function forward(from: Socket, to: Socket): void {
    sockets.add(from);
    from.on('error', () => to.destroy()).on('close', () => sockets.delete(from));
    from.setNoDelay().pipe(to);
  }

  function cutConnections(): void {
    for (const socket of sockets) socket.destroy();
  }

  const server = createServer((client) => {
    const upstream = connect(itemAt(ports, turn++ % ports.length), '127.0.0.1');
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  lifetime.onEnd(() => {
    server.close();
    cutConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, cutConnections };
}
