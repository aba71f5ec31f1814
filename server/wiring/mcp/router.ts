import { type Request, type Response, Router } from 'express';
import { authorize } from '../../access/policy.ts';
import { NotFound, NotSignedIn, type Refusal } from '../../core/errors.ts';
import { bodyReader } from '../../http/body.ts';
import { checkOrigin, identifyCaller } from '../../http/caller.ts';
import { answerFailures } from '../../http/failures.ts';
import { Agent, type Services } from './agent.ts';

/** JSON-RPC leaves the codes from here down to servers. */
const SERVER_ERROR = -32000;

function sendAsRpcError(response: Response, { status, message }: Refusal): void {
  if (status === 401) response.set('WWW-Authenticate', 'Bearer realm="Waggle"');
  response.json({ jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } });
}

/** Serves MCP at `/mcp`, over streamable HTTP and without sessions. */
export function mcpRouter(services: Services): Router {
  const { app } = services;
  const readBody = bodyReader(app.settings.limits);

  async function serve(request: Request, response: Response): Promise<void> {
    checkOrigin(app, request);
    const caller = await identifyCaller(app, request);
    // No cookie counts, so a page that has rebound its name to this host gains nothing either.
    if (!caller.proof || caller.proof.kind === 'session') {
      throw new NotSignedIn('Send a token in the header "Authorization: Bearer <token>".');
    }
    authorize(caller.actor, 'site.view');
    const hangUp = new AbortController();
    response.once('close', () => hangUp.abort());
    const body = request.method === 'POST' ? await readBody(request, response) : undefined;
    // The SDK is large, and many servers never see an agent.
    const { answer } = await import('./server.ts');
    await answer(new Agent(services, caller, request, hangUp.signal), request, response, body);
  }

  return (
    Router()
      .all('/mcp', serve)
      // A client that is refused looks here, and must not be given the web app's page.
      .get('/.well-known/oauth-*rest', () => {
        throw new NotFound('Waggle has no OAuth. Give the client a token.');
      })
      .use(['/mcp', '/.well-known'], answerFailures(app.log, sendAsRpcError))
  );
}
