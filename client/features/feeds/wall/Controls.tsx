import { Button, NativeSelect, useMantineColorScheme } from '@mantine/core';
import { useIdle } from '@mantine/hooks';
import { t } from 'i18next';
import {
  ArrowLeft,
  LayoutDashboard,
  Link2,
  Maximize,
  Pause,
  Play,
  Repeat,
  SkipForward,
  SunMoon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { pageOfWall, type Rotation, scopeOfWall } from '../../../../models/rules/feeds/wall.ts';
import { pageData } from '../../../api/stores.ts';
import { IconButton, IconLink } from '../../../ui/IconButton.tsx';
import { DisplayLinks } from './DisplayLinks.tsx';
import { PanelsDialog } from './PanelsDialog.tsx';
import { RotationDialog } from './RotationDialog.tsx';
import { useChoices } from './use-choices.ts';
import classes from './wall.module.css';

const IDLE_MS = 4000;

const DIALOG_ICONS = { rotation: Repeat, layout: LayoutDashboard, links: Link2 };
export type DialogName = keyof typeof DIALOG_ICONS;

interface Props {
  rotation: Rotation;
  /** The name of the wall on screen. */
  current: string;
  advance(): void;
  isPaused: boolean;
  setPaused(isPaused: boolean): void;
  dialog: DialogName | null;
  setDialog(dialog: DialogName | null): void;
}

/** What a display link does not offer. */
function Management({ rotation, current, dialog, setDialog }: Props): ReactNode {
  const { everything, sections, mayManage } = useChoices();
  const navigate = useNavigate();
  const offered: DialogName[] = ['rotation'];
  if (mayManage(current)) offered.push('layout');
  if (rotation.walls.every(mayManage)) offered.push('links');
  const close = (): void => setDialog(null);
  return (
    <>
      <IconLink to="/" label={t('wall.controls.leave')}>
        <ArrowLeft />
      </IconLink>
      <NativeSelect
        size="xs"
        w={120}
        aria-label={t('wall.controls.choose')}
        value={current}
        onChange={({ target }) => navigate(pageOfWall(scopeOfWall(target.value)))}
      >
        <option value={everything.value}>{everything.label}</option>
        {sections.map(({ group, items }) => (
          <optgroup key={group} label={group}>
            {items.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </NativeSelect>
      {offered.map((name) => {
        const Icon = DIALOG_ICONS[name];
        return (
          <Button
            key={name}
            variant="default"
            h={30}
            leftSection={<Icon />}
            onClick={() => setDialog(name)}
          >
            {t(`wall.${name}.title`)}
          </Button>
        );
      })}
      {dialog === 'rotation' && <RotationDialog rotation={rotation} onClose={close} />}
      {dialog === 'layout' && <PanelsDialog wall={current} onClose={close} />}
      {dialog === 'links' && <DisplayLinks rotation={rotation} onClose={close} />}
    </>
  );
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}

/** The wall's controls, which fade out when they are not in use. */
export function Controls(props: Props): ReactNode {
  const { rotation, advance, isPaused, setPaused } = props;
  const isIdle = useIdle(IDLE_MS, { initialState: false });
  const { toggleColorScheme } = useMantineColorScheme();
  return (
    <div className={classes.controls} data-idle={isIdle || undefined}>
      {pageData().displaySecret === null && <Management {...props} />}
      {rotation.walls.length > 1 && (
        <>
          <IconButton
            label={t(isPaused ? 'wall.rotation.resume' : 'wall.rotation.pause')}
            onClick={() => setPaused(!isPaused)}
          >
            {isPaused ? <Play /> : <Pause />}
          </IconButton>
          <IconButton label={t('wall.rotation.next')} onClick={advance}>
            <SkipForward />
          </IconButton>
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
