import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { calls } from '../../models/contracts/calls.ts';
import { ROOMS, ROUTES } from '../testing/access/access-table.ts';
import { aim } from '../testing/access/aim.ts';
import { POLICY } from '../testing/access/policy-rows.ts';
import { everyRole, sampleOfRoles } from '../testing/access/role-samples.ts';
import { REACH } from '../testing/access/rows.ts';
import { gather, ROLES, stage } from '../testing/access/scenes.ts';
import { TOOL_ROWS } from '../testing/access/tool-rows.ts';
import { connectMcp } from '../testing/agent.ts';
import { startMailbox } from '../testing/services/mailbox.ts';
import { ROUTES_BY_PREFIX } from '../testing/surface.ts';
import { startTestServer } from '../testing/test-server.ts';
import * as wiring from '../wiring/index.ts';
import { actorFor } from './authenticate.ts';
import { can } from './policy.ts';

const REFUSALS = [401, 403, 404];
const scenes = {};
const cast = {};

beforeAll(async () => {
  const mailbox = await startMailbox();
  const server = await startTestServer({ mail: { smtp_url: mailbox.url } });
  Object.assign(cast, await gather(server), { app: server.app, db: server.app.database.tables });
  for (const kind of ['open', 'private', 'restricted']) scenes[kind] = await stage(cast, kind);
  return () => server.stop().then(mailbox.close);
});

/** The words that must not reach a role, but for a project's name that is in `mayName`. */
function keptFrom(role, mayName = '') {
  const closed = Object.entries(REACH.review).filter(([, roles]) => !roles.includes(role));
  return closed.flatMap(([kind]) => {
    const { secret, project } = scenes[kind];
    return kind === 'private' && !mayName.includes(project) ? [secret, project] : [secret];
  });
}

/** Each scene that bears on a row, with the roles that the row allows in it. */
function scenesOf([who, scope]) {
  return Object.entries({ open: ROLES, ...REACH[scope] }).map(([kind, left]) => ({
    kind,
    allowed: ROLES.filter((role) => who.includes(role) && left.includes(role)),
  }));
}

/** Has roles try something in each scene that bears on it, and compares who got through. */
async function checkRow(row, chooseRoles, attempt) {
  for (const { kind, allowed } of scenesOf(row)) {
    const roles = chooseRoles(kind, allowed);
    const admitted = [];
    for (const role of roles) {
      const { isAdmitted, mayName, shown } = await attempt(cast[role], scenes[kind]);
      if (isAdmitted) admitted.push(role);
      for (const word of keptFrom(role, mayName)) {
        expect(shown, `for ${role}`).not.toContain(word);
      }
    }
    const expected = roles.filter((role) => allowed.includes(role));
    expect(admitted, `in the ${kind} scene`).toEqual(expected);
  }
}

describe('the table of rights', () => {
  it('has a row for every route and room, and no other', () => {
    for (const [prefix, routes] of Object.entries(ROUTES_BY_PREFIX)) {
      const names = new Set(routes.map(({ method, path }) => `${method} ${path}`));
      expect(Object.keys(ROUTES[prefix]).sort()).toEqual([...names].sort());
    }
    expect(Object.keys(ROOMS).sort()).toEqual(Object.keys(wiring.rooms).sort());
  });
});

describe('the policy', () => {
  it.each(Object.entries(POLICY))('gives %s to just whom it should', async (action, row) => {
    const [, scope] = row;
    const { app, db } = cast;
    for (const { kind, allowed } of scenesOf(row)) {
      const { review, project } = scenes[kind];
      const subject =
        scope === 'project'
          ? await db.projects.findOne({ id: project })
          : { ...(await db.reviews.findOne({ id: review })), user: 'author' };
      // A command loads its subject first, which takes the right to see it.
      const rights = [
        { review: 'review.view', project: 'project.view', depot: 'depot.read' }[scope],
        action,
      ];
      const admitted = [];
      for (const role of ROLES) {
        const actor = await actorFor(app, cast[role].id);
        if (rights.every((right) => can(actor, right, subject, app.settings))) admitted.push(role);
      }
      expect(admitted, `in the ${kind} scene`).toEqual(allowed);
    }
  });
});

describe.each(Object.keys(ROUTES))('under "%s"', (prefix) => {
  it.each(Object.entries(ROUTES[prefix]))('%s admits just whom it should', (name, row) => {
    const [method, route] = name.split(' ');
    const contract = prefix === '/api/v11' ? calls[name]?.reply : null;
    // What a row prepares is good until someone gets through to it.
    const prepared = new Map();

    return checkRow(
      row,
      process.env.ALL_ROLES ? everyRole : sampleOfRoles(prefix + name, row),
      async (person, scene) => {
        const ask = prepared.get(scene) ?? (await row[2]?.(scene, cast, method)) ?? {};
        const path = `${prefix}${aim(route, scene, ask)}?${new URLSearchParams(ask.query)}`;
        const body = (await ask.bodyFor?.(person)) ?? ask.body;
        const { status, json, text } = await person.sendAsSwarm(method, path, body);
        // A few calls of v9 tell of a refusal only in their reply.
        const isAdmitted = ![...REFUSALS, ask.refusal].includes(status) && !ask.isRefusal?.(json);
        prepared.set(scene, isAdmitted ? undefined : ask);

        if (isAdmitted) {
          // Input may be refused before anyone's rights are asked, so a 400 would prove nothing.
          if (ask.failsOn) expect(json.messages[ask.failsOn], text).toHaveProperty('invalid');
          else expect(status, text).not.toBe(400);
          expect(status, text).toBeLessThan(500);
        }
        if (contract && json?.data) expect(contract.parse(json.data)).toEqual(json.data);
        // A refusal may repeat what was asked for.
        return { isAdmitted, mayName: isAdmitted ? ask.mayName : path, shown: text };
      },
    );
  });
});

describe('a room', () => {
  it.each(Object.entries(ROOMS))('of the kind %s admits just whom it should', (kind, row) =>
    checkRow(row, everyRole, async (person, scene) => {
      const { socket, subscribe } = await person.connect();
      onTestFinished(() => socket.close());
      const asked = row[2] ? `${kind}:${await row[2](scene, cast)}` : kind;
      const reply = await subscribe(asked);
      return { isAdmitted: reply.ok, mayName: reply.ok ? '' : asked, shown: JSON.stringify(reply) };
    }),
  );
});

describe('an MCP tool', () => {
  const clients = new Map();
  beforeAll(async () => {
    for (const role of ROLES.slice(1)) clients.set(cast[role], await connectMcp(cast[role]));
    await expect(connectMcp(cast.visitor)).rejects.toThrow();
  });

  it('has a row in the table', async () => {
    const { tools } = await clients.get(cast.author).client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(TOOL_ROWS).sort());
  });

  it.each(Object.entries(TOOL_ROWS))('%s admits just whom it should', (name, row) =>
    checkRow(
      row,
      process.env.ALL_ROLES ? everyRole : sampleOfRoles(name, row),
      async (person, scene) => {
        if (!clients.has(person)) return { isAdmitted: false, shown: '' };
        const { isError, text } = await clients.get(person).attempt(name, await row[2](scene));
        const status = isError ? JSON.parse(text).status : 200;
        expect([200, 409, ...REFUSALS], text).toContain(status);
        return { isAdmitted: !REFUSALS.includes(status), shown: text };
      },
    ),
  );
});
