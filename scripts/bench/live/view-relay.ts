// The least that following can cost: whatever one socket sends goes to all the others, unchecked.
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';

const server = createServer((_request, response) => response.end());
const sockets = new WebSocketServer({ server });
sockets.on('connection', (sender) => {
  sender.on('message', (data) => {
    for (const socket of sockets.clients) {
      if (socket !== sender) socket.send(data, { binary: false });
    }
  });
});
server.listen(Number(process.argv[2]), '127.0.0.1');
