// @vitest-environment happy-dom
import { act, cleanup, renderHook } from '@testing-library/react';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Providers } from '../app/Providers.tsx';
import { startStores } from '../testing/start.ts';
import { noteAccessChange } from './access.ts';
import { cachedReply, preloadReply, read } from './queries.ts';
import { KEEP_FIRST_REPLY, useCall } from './use-call.ts';

/** Each answers one request, in the order in which they were sent. */
let requests = [];

beforeEach(() => {
  startStores();
  requests = [];
  vi.stubGlobal('fetch', () => new Promise((resolve) => requests.push(resolve)));
});

afterEach(() => {
  cleanup();
  vi.unstubAllGlobals();
});

async function answer(index, data, error = null) {
  await expect.poll(() => requests[index]).toBeDefined();
  const messages = error ? [{ text: 'No.' }] : [];
  await act(async () => requests[index](Response.json({ error, messages, data })));
}

function show(options?) {
  const { result, rerender } = renderHook(
    (revision) => useCall('GET /about', {}, revision, options),
    { wrapper: Providers, initialProps: 1 },
  );
  const expectData = (data) => expect.poll(() => result.current.data).toBe(data);
  return { result, rerender, expectData };
}

describe('a reply on screen', () => {
  it('stays while it is read again', async () => {
    const { result, rerender, expectData } = show();
    await answer(0, 'old');
    await expectData('old');

    rerender(2);
    await expect.poll(() => requests).toHaveLength(2);
    expect(result.current.data).toBe('old');
    await answer(1, 'new');
    await expectData('new');
  });

  it('is not replaced by the late reply to an earlier revision', async () => {
    const { rerender, expectData } = show();
    rerender(2);
    await answer(1, 'new');
    await answer(0, 'old');
    await expectData('new');
    expect(cachedReply('GET /about', {})).toBe('new');
  });

  it('is read once after a burst of access changes, and goes if it is refused', async () => {
    const { result, expectData } = show(KEEP_FIRST_REPLY);
    await answer(0, 'secret');
    await expectData('secret');

    noteAccessChange();
    noteAccessChange();
    await answer(1, null, 403);
    await expectData(null);
    expect(result.current.failure.status).toBe(403);
    expect(cachedReply('GET /about', {})).toBeUndefined();
    expect(requests).toHaveLength(2);
  });

  it('stays through an outage', async () => {
    const { result, rerender, expectData } = show();
    await answer(0, 'old');
    await expectData('old');

    result.current.reload();
    await answer(1, null, 503);
    rerender(1);
    expect(result.current).toMatchObject({ data: 'old', failure: null });
  });
});

describe('a reply that is not on screen', () => {
  it('stands in for the request if it was preloaded', () => {
    preloadReply('GET /about', {}, 'early');
    expect(show().result.current.data).toBe('early');
    expect(requests).toHaveLength(0);
  });

  it('is dropped when access changes', () => {
    preloadReply('GET /about', {}, 'secret');
    noteAccessChange();
    expect(show().result.current.data).toBeNull();
  });

  it('is asked for again if access changed while it was in flight', async () => {
    const reading = read('GET /about', {});
    await expect.poll(() => requests[0]).toBeDefined();
    // The end of the burst may drop the second request too, so every later one is answered.
    vi.stubGlobal('fetch', async () =>
      Response.json({ error: null, messages: [], data: 'public' }),
    );
    noteAccessChange();
    await answer(0, 'secret');
    expect(await reading).toBe('public');
  });
});
