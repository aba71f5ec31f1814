import fc from 'fast-check';
import qs from 'qs';
import { expect, it } from 'vitest';
import { aim } from '../testing/access/aim.ts';
import { sharedServer } from '../testing/test-server.ts';
import { forSwarmClients, pageRoutes, v9Routes } from './index.ts';

const world = sharedServer();

/** Those that would end the scene, start a worker, or never be served. */
const LEFT_OUT = /obliterate|saml|queue|cache|attachments/;

const calls = Object.entries({
  '/api/v9': v9Routes,
  '/api/v11': forSwarmClients([]),
  '': pageRoutes,
})
  .flatMap(([prefix, routes]) => routes.map((route) => ({ prefix, ...route })))
  .filter(({ path }) => !LEFT_OUT.test(path));

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    '\0',
    '\uD800',
    '%',
    '1',
    'true',
    2 ** 53,
    -1,
    { $gt: '' },
    { toString: 1 },
    [],
    '',
  ),
);

it("no body or query makes a call of Swarm's fail on the server", async () => {
  const { id, depot, file } = await world.newReview();
  const [{ change }] = (await world.author.review(id)).versions;
  const comment = await world.reviewer.comment(id, 'Hm');
  const scene = { review: id, depot, path: file.slice(2), change, comment: comment.id };
  const request = fc.constantFrom(...calls).chain(({ prefix, method, path, contract }) => {
    const keys = Object.keys((contract.body ?? contract.query)?.shape ?? { term: 0 });
    return fc.tuple(
      fc.constant({ prefix, method, path }),
      fc.dictionary(fc.constantFrom(...keys), odd, { maxKeys: 3 }),
    );
  });

  await fc.assert(
    fc.asyncProperty(request, async ([{ prefix, method, path }, values]) => {
      const address = prefix + aim(path, scene);
      const query = qs.stringify({ format: 'json', ...values }, { encodeValuesOnly: true });
      const { status, text } = await (method === 'GET'
        ? world.admin.sendAsSwarm(method, `${address}?${query}`)
        : world.admin.sendAsSwarm(method, address, values));
      expect(status, `${method} ${address}: ${text}`).toBeLessThan(500);
    }),
    { seed: 2026, numRuns: 400, endOnFailure: true },
  );
});
