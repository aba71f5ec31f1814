import { t } from 'i18next';
import { useEffect } from 'react';
import { useNavigate } from 'react-router';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { InboxItem } from '../../../../models/contracts/feeds/notifications.ts';
import { nameOf } from '../../../api/people.ts';
import { useStoredChoice } from '../../../api/storage.ts';
import { socket } from '../../../sync/socket.ts';
import { sentenceFor, targetOf } from '../activity/wording.ts';
import { markRead } from './mark-read.ts';

function isPermitted(): boolean {
  return 'Notification' in globalThis && Notification.permission === 'granted';
}

/** `choose` resolves to whether the browser went along. */
export function useDesktopChoice(): [isOn: boolean, choose: (on: boolean) => Promise<boolean>] {
  const [choice, store] = useStoredChoice('notifications.desktop');

  async function choose(on: boolean): Promise<boolean> {
    if (on && 'Notification' in window) await Notification.requestPermission();
    store(on && isPermitted() ? 'on' : 'off');
    return !on || isPermitted();
  }
  return [choice === 'on' && isPermitted(), choose];
}

function sentenceOf(item: InboxItem): string {
  const parts: Record<string, string | undefined> = {
    user: nameOf(item.user),
    target: targetOf({ ...item, ...item.details }),
    test: item.details.name,
  };
  return t(`activity.sentences.${sentenceFor(item.action, item)}`).replace(
    /<(\w+)\/>/g,
    (_tag, name: string) => parts[name] ?? '',
  );
}

/** Shows what arrives in the inbox while this window is out of sight. */
export function useDesktopNotifications(): void {
  const [isOn] = useDesktopChoice();
  const navigate = useNavigate();
  useEffect(() => {
    function show({ type, data }: LiveEvent): void {
      if (!isOn || type !== 'notification.added' || document.hasFocus()) return;
      const { id, title, url } = data.item;
      // With one tag, several windows show it once.
      const shown = new Notification(title, { body: sentenceOf(data.item), tag: `waggle ${id}` });
      shown.addEventListener('click', () => {
        window.focus();
        markRead([id]);
        void navigate(url);
      });
    }
    socket().on('event', show);
    return (): void => void socket().off('event', show);
  }, [isOn, navigate]);
}
