// @vitest-environment happy-dom
import { cleanup, render, screen } from '@testing-library/react';
import { afterEach, expect, it } from 'vitest';
import { Providers } from '../../../app/Providers.tsx';
import { startStores } from '../../../testing/start.ts';
import { TestRuns } from './TestRuns.tsx';

afterEach(cleanup);

it.each([
  ['failed:The deployer answered 502.', {}, 'The deployer answered 502.'],
  ['fail', { error: 'The disk is full' }, 'The disk is full'],
])('shows why a deployment is at "%s"', (status, details, reason) => {
  startStores();
  const review = { id: 1, versions: [{}], testRuns: [], deployments: [{ status, details }] };
  render(<TestRuns review={review} version={1} />, { wrapper: Providers });
  expect(screen.getByRole('listitem').textContent).toContain(reason);
});
