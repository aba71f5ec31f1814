import { Person } from './person.ts';

/** Someone who keeps cookies as a browser does, in place of sending a password each time. */
export class BrowserSession extends Person {
  readonly #cookies = new Map<string, string>();
  #csrf = '';

  get headers() {
    const Cookie = [...this.#cookies].map((pair) => pair.join('=')).join('; ');
    return { Cookie, 'X-CSRF-Token': this.#csrf };
  }

  #keep(headers: Headers) {
    for (const cookie of headers.getSetCookie()) {
      const [, name, value] = /^(.*?)=([^;]*)/.exec(cookie);
      if (value) this.#cookies.set(name, value);
      else this.#cookies.delete(name);
    }
  }

  async send(method: string, path: string, body?: unknown) {
    const reply = await super.send(method, path, body);
    this.#keep(reply.headers);
    this.#csrf = reply.json?.data?.csrf ?? this.#csrf;
    return reply;
  }

  /** Goes to a page of another site, or submits a form there. It follows no redirect. */
  async visit(url: string, form?: Record<string, string>) {
    const submission = form && { method: 'POST', body: new URLSearchParams(form) };
    const response = await fetch(url, { headers: this.headers, redirect: 'manual', ...submission });
    this.#keep(response.headers);
    return response;
  }

  async logIn(username: string, password = this.secret, code?: string) {
    await this.post('session', { username, password, code });
    return this;
  }

  async user() {
    return (await this.get('session')).user[0];
  }

  /** The same person as a program, with a new token. */
  async withToken() {
    const [{ token, user }] = (await this.post('tokens', { name: 'Script' })).tokens;
    return new Person(this.url, user, token);
  }
}
