// Encrypts the secrets of tests, projects, webhooks and the mail server, and their copies. Each row
// is converted in one write, so a second run can tell by its shape to skip it.
import { createHash } from 'node:crypto';
import type { Db, Document } from 'mongodb';
import { iteratesOver } from '../../rules/automation/call-templates.ts';
import type { Fact } from '../../rules/facts.ts';

export type Seal = (purpose: string, secret: string) => Promise<string>;

interface Tools {
  db: Db;
  seal: Seal;
}

type Texts = Record<string, string>;
type Upgrade = (tools: Tools, thing: Document) => Promise<Document | null>;

async function sealEach({ seal }: Tools, owner: string, texts: Texts): Promise<Texts> {
  const sealed: Texts = {};
  for (const [name, text] of Object.entries(texts)) {
    sealed[name] = text && (await seal(`${owner}:${name}`, text));
  }
  return sealed;
}

function textOf(headers: readonly object[]): string {
  return headers.length > 0 ? JSON.stringify(headers) : '';
}

/** Whether whoever last changed one of these fields, by the audit log, is an administrator. */
async function wasSetByAdmin(
  { db }: Tools,
  kind: string,
  id: unknown,
  fields: string[],
): Promise<boolean> {
  const about = { kind, key: String(id), 'changes.field': { $in: fields } };
  const entry = await db.collection('audit').findOne(about, { sort: { id: -1 } });
  if (!entry) return false;
  const user = await db.collection('users').findOne({ id: entry.user });
  return user !== null && user.role !== 'user';
}

async function upgradeDefinition(tools: Tools, thing: Document): Promise<Document | null> {
  if (typeof thing.url !== 'string' || !('iterate' in thing)) return null;
  const { url, body, headers, ...definition } = thing;
  return {
    ...definition,
    sealed: await sealEach(tools, `test:${thing.id}`, { url, body, headers: textOf(headers) }),
    iteratesOver: iteratesOver({ url, body }),
    isTrusted: await wasSetByAdmin(tools, 'test', thing.id, ['url', 'body', 'headers']),
  };
}

async function upgradeProject(tools: Tools, project: Document): Promise<Document | null> {
  const { id, tests, deploy } = project;
  if (!tests || !deploy || 'isTrusted' in deploy) return null;
  const upgrade = async (part: string, texts: Texts): Promise<Document> => {
    const fields = Object.keys(texts).map((name) => `${part}.${name}`);
    return {
      ...project[part],
      ...(await sealEach(tools, `project:${id}:${part}`, texts)),
      isTrusted: await wasSetByAdmin(tools, 'project', id, fields),
    };
  };
  return {
    ...project,
    tests: await upgrade('tests', { url: tests.url, postBody: tests.postBody }),
    deploy: await upgrade('deploy', { url: deploy.url }),
  };
}

async function upgradeWebhook(tools: Tools, thing: Document): Promise<Document | null> {
  if (thing.sealed) return null;
  const { url, headers, secret, ...webhook } = thing;
  const texts = { url, headers: textOf(headers), secret };
  return { ...webhook, sealed: await sealEach(tools, `webhook:${thing.id}`, texts) };
}

async function upgradeDelivery({ seal }: Tools, delivery: Document): Promise<Document | null> {
  const { id, exchange } = delivery;
  if (!exchange || typeof exchange === 'string') return null;
  return { ...delivery, exchange: await seal(`delivery:${id}`, JSON.stringify(exchange)) };
}

async function upgradeChoices({ seal }: Tools, settings: Document): Promise<Document | null> {
  const isClear = ({ key, value }: Document): boolean =>
    key === 'mail.smtp_url' && /^smtps?:/i.test(value);
  const choice = settings.chosen.find(isClear);
  if (!choice) return null;
  const sealed = { key: choice.key, value: await seal(choice.key, choice.value) };
  return {
    ...settings,
    chosen: settings.chosen.map((one: Document) => (one === choice ? sealed : one)),
  };
}

/** Applies an upgrade to one field of a row. */
function inside(field: string, upgrade: Upgrade): Upgrade {
  return async (tools, row) => {
    const inner = row[field];
    const upgraded = typeof inner === 'object' && inner && (await upgrade(tools, inner));
    return upgraded ? { ...row, [field]: upgraded } : null;
  };
}

const UPGRADES: [collection: string, Upgrade][] = [
  ['testDefinitions', upgradeDefinition],
  ['projects', upgradeProject],
  ['webhooks', upgradeWebhook],
  ['deliveries', upgradeDelivery],
  ['installation', inside('settings', upgradeChoices)],
  ['events', inside('data', inside('project', upgradeProject))],
  ['requests', inside('result', upgradeProject)],
  ['requests', inside('result', upgradeDefinition)],
];

const AUDITED: [kind: string, collection: string, sealedOf: (row: Document) => Texts][] = [
  ['test', 'testDefinitions', ({ sealed }) => sealed],
  ['webhook', 'webhooks', ({ sealed }) => sealed],
  [
    'project',
    'projects',
    ({ tests, deploy }) => ({
      'tests.url': tests.url,
      'tests.postBody': tests.postBody,
      'deploy.url': deploy.url,
    }),
  ],
];

/** The audit log held hashes of the secrets, against which a guess could be checked. */
async function rehashFacts(db: Db): Promise<void> {
  for (const [kind, collection, sealedOf] of AUDITED) {
    const rows = await db.collection(collection).find().toArray();
    const things = new Map(rows.map((row) => [String(row.id), row]));
    for await (const { _id, key, facts } of db
      .collection('audit')
      .find({ kind, facts: { $ne: null } })) {
      const thing = things.get(key);
      const sealed = thing ? sealedOf(thing) : {};
      const rehashed = (facts as Fact[])
        .filter(({ field }) => field !== 'privateAddresses')
        .map((fact) => {
          if (!fact.isSecret || fact.field === 'project') return fact;
          const text = sealed[fact.field];
          return { ...fact, values: text ? [createHash('sha256').update(text).digest('hex')] : [] };
        });
      if (thing?.isTrusted)
        rehashed.push({ field: 'privateAddresses', values: ['true'], isSecret: false });
      await db.collection('audit').updateOne({ _id }, { $set: { facts: rehashed } });
    }
  }
}

export async function sealCalls(db: Db, seal: Seal): Promise<void> {
  for (const [name, upgrade] of UPGRADES) {
    const rows = db.collection(name);
    for await (const row of rows.find()) {
      const upgraded = await upgrade({ db, seal }, row);
      if (upgraded) await rows.replaceOne({ _id: row._id }, upgraded);
    }
  }
  await rehashFacts(db);
}
