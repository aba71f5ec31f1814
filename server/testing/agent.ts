import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Person } from './person.ts';

/** A service account, with its token for a secret. */
export async function addAgent(admin: Person, id: string, FullName = id, limits = {}) {
  await admin.post('serviceaccounts', { User: id, FullName });
  return withToken(admin, id, limits);
}

export async function withToken(admin: Person, id: string, limits = {}) {
  const { tokens } = await admin.post(`serviceaccounts/${id}/tokens`, { name: 'MCP', ...limits });
  return Object.assign(new Person(admin.url, id, tokens[0].token), { tokenId: tokens[0].id });
}

/** The official client, as it comes. It sends a token as a bearer, and a password as basic. */
export async function connectMcp({ url, secret, headers: basic }: Person, options = {}) {
  const headers = secret.startsWith('wgl_') ? { Authorization: `Bearer ${secret}` } : basic;
  const client = new Client({ name: 'test', version: '1' }, options);
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
  );

  async function attempt(name: string, input = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { isError, text: content[0].text };
  }
  async function use(name: string, input = {}) {
    const { isError, text } = await attempt(name, input);
    if (isError) throw new Error(`${name}: ${text}`);
    return JSON.parse(text);
  }
  return { client, attempt, use };
}
