import { io } from 'socket.io-client';
import { type Files, WorkTree } from './work-tree.ts';

export const PASSWORD = 'a test password';

/** The body of an upload. */
export function upload(name: string, content: string | Buffer) {
  const form = new FormData();
  form.set('file', new File([content], name));
  return form;
}

/** Someone who uses a server from outside: through HTTP, a socket and the real `git`. */
export class Person {
  readonly url: string;
  readonly id: string | null;
  readonly secret: string;

  constructor(url: string, id: string | null = null, secret = PASSWORD) {
    this.url = url;
    this.id = id;
    this.secret = secret;
  }

  get headers(): Record<string, string> {
    const basic = Buffer.from(`${this.id}:${this.secret}`).toString('base64');
    return this.id === null ? {} : { Authorization: `Basic ${basic}` };
  }

  /** A path without a leading slash is under `/api/v11`. A body that is a string goes as it is. */
  async send(method: string, path: string, body?: unknown, headers = {}) {
    const isForm = body instanceof URLSearchParams || body instanceof FormData;
    const isRaw = body === undefined || typeof body === 'string' || isForm || Buffer.isBuffer(body);
    const response = await fetch(new URL(path, `${this.url}/api/v11/`), {
      method,
      headers: {
        ...this.headers,
        Prefer: 'return=minimal',
        ...(!isRaw && { 'Content-Type': 'application/json' }),
        ...headers,
      },
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      json: isJson && JSON.parse(text),
    };
  }

  /** Like `send`, but as Swarm's clients do it: without asking for a minimal reply. */
  sendAsSwarm(method: string, path: string, body?: unknown) {
    return this.send(method, path, body, { Prefer: '' });
  }

  /** The `data` of a call that must succeed. */
  async call(method: string, path: string, body?: unknown) {
    const reply = await this.send(method, path, body);
    if (reply.status !== 200) throw new Error(`${method} ${path}: ${reply.status} ${reply.text}`);
    return reply.json.data;
  }

  get(path: string) {
    return this.call('GET', path);
  }

  post(path: string, body: unknown = {}) {
    return this.call('POST', path, body);
  }

  /** What a call that must be refused says: a sentence, or one for each field. */
  async refusal(method: string, path: string, body?: unknown) {
    const { status, json } = await this.send(method, path, body);
    if (status === 200) throw new Error(`${method} ${path} was not refused.`);
    if (Array.isArray(json.messages)) return `${status} ${json.messages[0].text}`;
    const fields = Object.entries(json.messages);
    return Object.fromEntries(fields.map(([field, texts]) => [field, Object.values(texts)[0]]));
  }

  async review(id: number) {
    return (await this.get(`reviews/${id}`)).reviews[0];
  }

  async comment(review: number, body: string, context?: object) {
    return (await this.post(`reviews/${review}/comments`, { body, context })).comments[0];
  }

  vote(review: number, vote = 'up') {
    return this.post(`reviews/${review}/vote`, { vote });
  }

  move(review: number, transition: string, text?: string) {
    return this.send('POST', `reviews/${review}/transitions`, { transition, text });
  }

  async addUser(id: string, role = 'user') {
    const FullName = `Test ${id[0]?.toUpperCase()}${id.slice(1)}`;
    await this.post('users', {
      User: id,
      FullName,
      Email: `${id}@example.com`,
      Password: PASSWORD,
      role,
    });
    return new Person(this.url, id);
  }

  remote(depot: string) {
    const url = new URL(`/git/${depot}.git`, this.url);
    if (this.id !== null) Object.assign(url, { username: this.id, password: this.secret });
    return url.href;
  }

  clone(depot: string) {
    return WorkTree.clone(this.remote(depot), this.id ?? 'anonymous');
  }

  /** A new depot whose `main` has one commit with these files. Needs an administrator. */
  async addDepot(name: string, files?: Files) {
    await this.addDepotFor(this, name, files);
    return name;
  }

  /** Like `addDepot`, but returns the work tree, set up as `person`'s clone. */
  async addDepotFor(person: Person, name: string, files: Files = { 'README.md': 'Hello\n' }) {
    const [tree] = await Promise.all([WorkTree.init(this.id), this.post('depots', { name })]);
    const head = await tree.commit('Start', files);
    await tree.git('push', this.remote(name), 'main');
    tree.user = person.id;
    await tree.track(person.remote(name), head);
    return tree;
  }

  /** Connects a socket, and collects what it is sent. */
  async connect(options = {}) {
    const auth = this.id === null ? {} : { user: this.id, token: this.secret };
    const socket = io(this.url, {
      auth,
      transports: ['websocket'],
      reconnection: false,
      ...options,
    });
    const events = [];
    const evictions = [];
    socket
      .on('event', (event) => events.push(event))
      .on('evicted', (notice) => evictions.push(notice));
    await new Promise((resolve, reject) =>
      socket.on('connect', resolve).on('connect_error', reject),
    );
    return {
      socket,
      events,
      evictions,
      subscribe: (room: string) => socket.emitWithAck('subscribe', { room }),
      ofType: (type: string) => events.filter((event) => event.type === type),
    };
  }
}
