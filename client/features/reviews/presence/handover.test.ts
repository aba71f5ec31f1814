// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react';
import { expect, it } from 'vitest';
import { startStores } from '../../../testing/start.ts';
import { handOver, useHandover } from './handover.ts';
import { setPresenting, walk } from './walk-store.ts';

it.each([
  ['a reload', null, 1, 'a', true],
  ['a move along its stack', '/reviews/2', 2, 'a', true],
  ['a move to another stack', '/reviews/2', 2, 'b', false],
  ['a return from a list', '/reviews', 1, 'a', false],
])('whether a presentation goes on after %s', (_, path, review, stack, goesOn) => {
  startStores();
  const page = renderHook(() => useHandover(1, 'a'));
  setPresenting(true);
  if (path) {
    history.pushState(null, '', path);
    handOver(1);
  } else window.dispatchEvent(new Event('pagehide'));
  page.unmount();

  startStores();
  renderHook(() => useHandover(review, stack)).unmount();
  expect(walk().isPresenting).toBe(goesOn);
});
