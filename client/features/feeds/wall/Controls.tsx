import { Button, NativeSelect, useMantineColorScheme } from '@mantine/core';
import { useIdle } from '@mantine/hooks';
import { t } from 'i18next';
import { ArrowLeft, Link2, Maximize, SunMoon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import {
  nameOfWall,
  pageOfWall,
  scopeOfWall,
  type WallScope,
} from '../../../../models/rules/feeds/wall.ts';
import { useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { IconButton, IconLink } from '../../../ui/IconButton.tsx';
import { DisplayLinks } from './DisplayLinks.tsx';
import classes from './wall.module.css';

const IDLE_MS = 4000;

function useMayShare(scope: WallScope): boolean {
  const { projects, groups } = useDirectory();
  const user = useUser();
  if (scope.kind === 'global') return user?.isAdmin ?? false;
  const choices = scope.kind === 'project' ? projects : groups;
  return choices.some(({ id, canEdit }) => id === scope.id && canEdit);
}

function WallChoice({ scope }: { scope: WallScope }): ReactNode {
  const { projects, groups } = useDirectory();
  const navigate = useNavigate();
  const sections = [
    { kind: 'project', label: t('wall.controls.projects'), choices: projects },
    { kind: 'group', label: t('wall.controls.groups'), choices: groups },
  ] as const;
  return (
    <NativeSelect
      size="xs"
      w={120}
      aria-label={t('wall.controls.choose')}
      value={nameOfWall(scope)}
      onChange={({ target }) => navigate(pageOfWall(scopeOfWall(target.value)))}
    >
      <option value="global">{t('wall.everything')}</option>
      {sections
        .filter(({ choices }) => choices.length > 0)
        .map(({ kind, label, choices }) => (
          <optgroup key={kind} label={label}>
            {choices.map(({ id, name }) => (
              <option key={id} value={nameOfWall({ kind, id })}>
                {name}
              </option>
            ))}
          </optgroup>
        ))}
    </NativeSelect>
  );
}

function Sharing({ scope }: { scope: WallScope }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useMayShare(scope)) return null;
  return (
    <>
      <Button variant="default" h={30} leftSection={<Link2 />} onClick={() => setOpen(true)}>
        {t('wall.links.title')}
      </Button>
      {isOpen && <DisplayLinks scope={scope} onClose={() => setOpen(false)} />}
    </>
  );
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}

/** The wall's controls, which fade out when they are not in use. */
export function Controls({ scope }: { scope: WallScope }): ReactNode {
  const isIdle = useIdle(IDLE_MS, { initialState: false });
  const { toggleColorScheme } = useMantineColorScheme();
  return (
    <div className={classes.controls} data-idle={isIdle || undefined}>
      {pageData().displaySecret === null && (
        <>
          <IconLink to="/" label={t('wall.controls.leave')}>
            <ArrowLeft />
          </IconLink>
          <WallChoice scope={scope} />
          <Sharing scope={scope} />
        </>
      )}
      <IconButton label={t('wall.controls.scheme')} onClick={toggleColorScheme}>
        <SunMoon />
      </IconButton>
      {document.fullscreenEnabled && (
        <IconButton label={t('wall.controls.fullScreen')} onClick={toggleFullScreen}>
          <Maximize />
        </IconButton>
      )}
    </div>
  );
}
