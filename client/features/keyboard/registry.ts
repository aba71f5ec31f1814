import { useEffect, useRef } from 'react';
import { proxy, subscribe } from 'valtio';
import { readStored, writeStored } from '../../ui/storage.ts';

/** Every shortcut, in the order of the help. A capital letter means Shift. */
export const KEYS = {
  nextChange: 'n',
  previousChange: 'p',
  nextFile: 'j',
  previousFile: 'k',
  nextLine: 'J',
  previousLine: 'K',
  comment: 'c',
  markRead: 'r',
  toggleFile: 'x',
  wholeFile: 'e',
  sideways: 's',
  ignoreWhitespace: 'w',
  search: '/',
  filterFiles: 'f',
  actions: 'a',
  help: '?',
} as const;

export type Command = keyof typeof KEYS;
export type Handlers = Partial<Record<Command, () => void>>;

export const COMMANDS = Object.keys(KEYS) as Command[];

const STORAGE_KEY = 'waggle.keys';

/** Where a key press is text, or belongs to something that is open over the page. */
const BUSY =
  'input:not([type="checkbox"]), textarea, select, [contenteditable], [role="dialog"], [role="menu"]';

export const keyboard = proxy({
  enabled: readStored<{ enabled: boolean }>(STORAGE_KEY).enabled ?? true,
  showsHelp: false,
});

subscribe(keyboard, () => writeStored(STORAGE_KEY, { enabled: keyboard.enabled }));

/** A command's key as it is printed, such as "N" or "Shift+J". */
export function keyLabel(command: Command): string {
  const key = KEYS[command];
  return key === key.toLowerCase() ? key.toUpperCase() : `Shift+${key}`;
}

/** A tooltip that teaches the shortcut. */
export function withKey(label: string, command: Command): string {
  return keyboard.enabled ? `${label} (${keyLabel(command)})` : label;
}

function commandFor(event: KeyboardEvent): Command | undefined {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  if (!keyboard.enabled || isModified || event.defaultPrevented) return undefined;
  if (event.target instanceof Element && event.target.closest(BUSY)) return undefined;
  // Shift decides, so that Caps Lock changes nothing.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  return COMMANDS.find((command) => KEYS[command] === key);
}

/** Answers some commands for as long as the component is on screen. */
export function useKeys(handlers: Handlers): void {
  const latest = useRef(handlers);
  useEffect(() => {
    latest.current = handlers;
  });

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const command = commandFor(event);
      const handle = command && latest.current[command];
      if (!handle) return;
      event.preventDefault();
      handle();
    }
    document.addEventListener('keydown', onKeyDown);
    return (): void => document.removeEventListener('keydown', onKeyDown);
  }, []);
}
