import { Switch } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useDesktopChoice } from './desktop.ts';

export function DesktopSwitch(): ReactNode {
  const [isOn, choose] = useDesktopChoice();
  const [isRefused, setRefused] = useState(false);
  return (
    <Switch
      label={t('notifications.showOnDesktop')}
      error={isRefused && t('notifications.desktopRefused')}
      checked={isOn}
      onChange={async () => setRefused(!(await choose(!isOn)))}
    />
  );
}
