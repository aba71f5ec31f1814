// The least that a live comment can cost: whatever is posted goes to every socket, unchecked.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

const server = createServer(async (request, response) => {
  const body = await buffer(request);
  if (request.method === 'POST') {
    for (const socket of sockets.clients) socket.send(body, { binary: false });
  }
  response.end();
});
const sockets = new WebSocketServer({ server });
server.listen(Number(process.argv[2]), '127.0.0.1');
