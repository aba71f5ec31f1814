import { Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CopyAct } from '../../../../models/contracts/reviews/rework.ts';
import { useUser } from '../../../api/session.ts';
import { useVisitState } from '../../../ui/hooks/use-visit.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import type { CopySource } from './CopyDialog.tsx';

const CopyDialog = lazyDialog(async () => (await import('./CopyDialog.tsx')).CopyDialog);

const ACTS: CopyAct[] = ['revert', 'cherry-pick'];

/** Starts a new review from something that is committed. */
export function CopyMenu(props: CopySource): ReactNode {
  const [act, setAct] = useVisitState<CopyAct | null>('copying', null);
  if (!useUser()) return null;
  return (
    <>
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" h={26} px={8} rightSection={<ChevronDown />}>
            {t('copies.menu')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {ACTS.map((one) => (
            <Menu.Item key={one} onClick={() => setAct(one)}>
              {t(`copies.${one}.action`)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {act && <CopyDialog {...props} act={act} onClose={() => setAct(null)} />}
    </>
  );
}
