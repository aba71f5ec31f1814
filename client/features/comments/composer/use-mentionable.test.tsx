// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react';
import { expect, it } from 'vitest';
import { preloadReply } from '../../../api/queries.ts';
import { Providers } from '../../../app/Providers.tsx';
import { preloadRoom } from '../../../sync/rooms.ts';
import { startStores } from '../../../testing/start.ts';
import { useMentionable } from './use-mentionable.ts';

it.each([
  ['global', ['picked2', 'picked3']],
  ['projects', ['picked2']],
  ['disabled', []],
])('offers only those whom the settings let be mentioned, in the mode %s', (mode, offered) => {
  const mentions = { mode, user_exclude_list: ['picked1'], group_exclude_list: [] };
  startStores({ config: { mentions } });
  const users = ['picked1', 'picked2', 'picked3', 'other'].map((id) => ({ id, fullName: id }));
  const members = ['picked1', 'picked2'];
  const project = { id: 'hive', owners: [], members, subgroups: [], branches: [] };
  preloadReply('GET /users', { query: {} }, { users });
  preloadRoom('directory', { projects: [project], groups: [] });
  preloadRoom('review:1', { review: { projects: { hive: ['main'] } } });

  const { result } = renderHook(
    () => useMentionable('reviews/1', { kind: 'users', name: 'picked' }),
    { wrapper: Providers },
  );
  expect(result.current).toEqual(offered);
});
