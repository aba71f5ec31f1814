import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A real HTTP server on loopback that notes its requests. `answer` can be replaced at any time. */
export async function startListener(answer = (_request, response) => response.end('Started')) {
  const listener = { url: '', calls: [], answer, close };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const call = { method, url, headers, body: await text(request) };
    listener.calls.push(call);
    listener.answer(call, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  listener.url = `http://127.0.0.1:${server.address().port}`;

  function close() {
    server.close();
    server.closeAllConnections();
  }
  return listener;
}
