import { renderToString } from 'react-dom/server';
import { createMemoryRouter, RouterProvider } from 'react-router';
import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../server/testing/test-server.ts';
import { startFromServer } from '../testing/start.ts';
import { Providers } from './Providers.tsx';
import { routes } from './routes.tsx';

// Those left out are entry points, which only a browser or its worker loads.
const MODULES = import.meta.glob([
  '../**/*.{ts,tsx}',
  '!../**/*.test.{ts,tsx}',
  '!../main.tsx',
  '!../ui/highlight/worker.ts',
  '!../features/editing/monaco/bundle.ts',
]);

describe('without a browser', () => {
  it('imports every module', async () => {
    for (const name of ['window', 'document', 'location']) expect(name in globalThis).toBe(false);
    expect(Object.keys(MODULES).length).toBeGreaterThan(300);
    for (const load of Object.values(MODULES)) await load();
  });

  describe('a review', () => {
    const world = sharedServer();

    async function render(person, id) {
      await startFromServer(person, id);
      const router = createMemoryRouter(routes, { initialEntries: [`/reviews/${id}#comments`] });
      return renderToString(
        <Providers>
          <RouterProvider router={router} />
        </Providers>,
      );
    }

    it("renders to HTML, with nothing of the previous visitor's stores", async () => {
      const { id } = await world.newReview();
      await world.reviewer.post(`drafts/reviews/${id}`, { body: 'Only for my eyes' });

      const own = await render(world.reviewer, id);
      expect(own).toContain('Shout two');
      expect(own).toContain('Only for my eyes');

      const other = await render(world.author, id);
      expect(other).toContain('Shout two');
      expect(other).not.toContain('Only for my eyes');
    });
  });
});
