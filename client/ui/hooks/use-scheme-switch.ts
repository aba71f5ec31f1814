import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { t } from 'i18next';
import { type LucideIcon, Moon, Sun } from 'lucide-react';
import { useIsHydrated } from '../../api/browser-facts.ts';

/** The way from light to dark, or back. */
export function useSchemeSwitch(): { label: string; Icon: LucideIcon; toggle(): void } {
  const { setColorScheme } = useMantineColorScheme();
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const isDark = useIsHydrated() && scheme === 'dark';

  function toggle(): void {
    // Switching back to what the system has means following it again.
    const systemIsDark = matchMedia('(prefers-color-scheme: dark)').matches;
    const opposite = isDark ? 'light' : 'dark';
    setColorScheme(isDark === systemIsDark ? opposite : 'auto');
  }

  const label = t(isDark ? 'shell.useLight' : 'shell.useDark');
  return { label, Icon: isDark ? Sun : Moon, toggle };
}
