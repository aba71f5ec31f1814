import { expect, it } from 'vitest';
import { SYSTEM } from '../../core/context.ts';
import { can } from '../policy.ts';

it('hides activity in a project too new to be known, since it may be private', () => {
  const reader = { ...SYSTEM, id: 'reader', role: 'user' };
  expect(can(reader, 'activity.view', { depot: null, projects: [] })).toBe(true);
  expect(can(reader, 'activity.view', { depot: null, projects: [{ id: 'new' }] })).toBe(false);
});
