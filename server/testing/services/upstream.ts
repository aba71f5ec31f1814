import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratchFolder } from '../scratch.ts';
import { WorkTree } from '../work-tree.ts';

/** It has characters that need escaping in a shell and in a URL. */
export const UPSTREAM_PASSWORD = `s3cret $HOME 'x' %41 \\n @:/`;

/** Git's own `http-backend`, as a CGI program. */
async function runBackend(root: string, request, user: string) {
  const { pathname, search } = new URL(request.url, 'http://upstream');
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    CONTENT_TYPE: request.headers['content-type'] ?? '',
    REQUEST_METHOD: request.method,
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    // Git lets anyone push who has a name.
    ...(user !== 'reader' && { REMOTE_USER: user }),
  };
  const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  request.pipe(backend.stdin.on('error', () => undefined));
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.subarray(0, end).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers, body: output.subarray(end + 4) };
}

/** A Git host on loopback. Any user signs in with the one password, and all but `reader` push. */
export async function startGitHost(tls?, password = UPSTREAM_PASSWORD) {
  const root = scratchFolder();
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('request', async (request, response) => {
    if (host.intercept?.(request, response)) return;
    const basic = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64').toString();
    const [user] = basic.split(':');
    if (basic !== `${user}:${password}`) {
      response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="Upstream"' }).end();
      return;
    }
    const { status, headers, body } = await runBackend(root, request, user);
    if (request.url.endsWith('/git-receive-pack') && host.afterPush) await host.afterPush(response);
    if (!response.destroyed) response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  let repositories = 0;
  const host = {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`,
    /** Returns true if it has dealt with the request. */
    intercept: null,
    /** Runs when a push has been made, and before the pusher is told. */
    afterPush: null,
    close() {
      server.close();
      server.closeAllConnections();
    },

    /** A repository with one commit, and a colleague who pushes to it directly. */
    async addRepository(
      files = { 'file.txt': 'one\ntwo\nthree\n' },
      colleague = 'colleague',
      name = `repository${++repositories}`,
    ) {
      const folder = join(root, `${name}.git`);
      const tree = await WorkTree.init(colleague);
      await tree.git('init', '--bare', '--initial-branch=main', folder);
      await tree.git('remote', 'add', 'origin', folder);
      await tree.commit('Start', files);
      await tree.push('refs/heads/main');
      const url = `${host.url}/${name}.git`;
      return {
        name,
        url,
        tree,
        settings: { url, username: 'waggle', password },
        setHook(script: string) {
          mkdirSync(join(folder, 'hooks'), { recursive: true });
          writeFileSync(join(folder, 'hooks/pre-receive'), `#!/bin/sh\n${script}\n`, {
            mode: 0o755,
          });
        },
      };
    },
  };
  return host;
}
