import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useName } from '../../../api/people.ts';
import { Problem } from '../../../ui/States.tsx';

/** Warns before a save that a partner has lost their connection. */
export function Away({ user }: { user: string }): ReactNode {
  return <Problem>{t('editor.save.away', { name: useName(user) ?? user })}</Problem>;
}
