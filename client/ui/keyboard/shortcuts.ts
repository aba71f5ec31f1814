import { useEffect, useRef } from 'react';
import { proxy } from 'valtio';
import { readStored, writeStored } from '../../api/storage.ts';
import { defineStore } from '../../api/stores.ts';

/** No page has both a list of reviews and a diff, so they can share keys. */
const LIST_KEYS = { nextRow: 'j', previousRow: 'k', selectRow: 'x', searchList: '/' } as const;

/** Every shortcut, in the order of the help. A capital letter means Shift. */
const KEYS = {
  palette: 'Mod+K',
  nextChange: 'n',
  previousChange: 'p',
  nextFile: 'j',
  previousFile: 'k',
  nextLine: 'J',
  previousLine: 'K',
  comment: 'c',
  nextUnresolved: 'u',
  markRead: 'r',
  toggleFile: 'x',
  wholeFile: 'e',
  sideways: 's',
  ignoreWhitespace: 'w',
  search: '/',
  filterFiles: 'f',
  findName: 'd',
  blame: 'b',
  outline: 'o',
  finishReview: 'v',
  actions: 'a',
  follow: 'g',
  present: 'G',
  tour: 't',
  nextStop: ']',
  previousStop: '[',
  ...LIST_KEYS,
  help: '?',
} as const;

export type Command = keyof typeof KEYS;
export type Handlers = Partial<Record<Command, () => void>>;

export const COMMANDS = Object.keys(KEYS) as Command[];
export const LIST_COMMANDS = Object.keys(LIST_KEYS) as Command[];

const STORAGE_KEY = 'waggle.keys';

/** Where a key press is text, or belongs to something that is open over the page. */
const BUSY = [
  'input:not([type="checkbox"]), textarea, select, [contenteditable]',
  // Where the browser has `EditContext`, the code editor takes its keys on a plain element.
  '.monaco-editor',
  '[role="dialog"], [role="menu"]',
].join();

/** Closing the palette would close a dialog too. */
const KEEPS_MOD_KEYS = '[aria-modal="true"]:not(:has([data-palette]))';

function isApple(): boolean {
  return typeof navigator !== 'undefined' && /Mac|iPhone|iPad/.test(navigator.platform);
}

/** The handlers of the components on screen, oldest first. */
const mounted = new Set<{ current: Handlers }>();

export const keyboard = defineStore(() =>
  proxy({
    enabled: readStored<{ enabled: boolean }>(STORAGE_KEY).enabled ?? true,
    showsHelp: false,
  }),
);

export function setKeysEnabled(enabled: boolean): void {
  keyboard().enabled = enabled;
  writeStored(STORAGE_KEY, { enabled });
}

export function showKeyboardHelp(): void {
  keyboard().showsHelp = true;
}

/** A command's key as it is printed, such as "N" or "Shift+J". */
export function keyLabel(command: Command): string {
  const key = KEYS[command];
  if (key.startsWith('Mod+')) return key.replace('Mod+', isApple() ? '⌘' : 'Ctrl+');
  return key === key.toLowerCase() ? key.toUpperCase() : `Shift+${key}`;
}

/** Only single keys can be turned off. */
export function hasKey(command: Command): boolean {
  return keyboard().enabled || KEYS[command].startsWith('Mod+');
}

/** A tooltip that teaches the shortcut. */
export function withKey(label: string, command: Command): string {
  return hasKey(command) ? `${label} (${keyLabel(command)})` : label;
}

function isWithin({ target }: KeyboardEvent, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function modKeyOf(event: KeyboardEvent): string | null {
  const isMod = isApple() ? event.metaKey : event.ctrlKey;
  if (!isMod || event.shiftKey || event.altKey || isWithin(event, KEEPS_MOD_KEYS)) return null;
  // On a layout without Latin letters, the physical key is used.
  const letter = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
  return `Mod+${letter.toUpperCase()}`;
}

function singleKeyOf(event: KeyboardEvent): string | null {
  if (!keyboard().enabled || event.altKey || isWithin(event, BUSY)) return null;
  // Shift decides, so that Caps Lock changes nothing.
  return event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
}

function commandFor(event: KeyboardEvent, handlers: Handlers): Command | undefined {
  if (event.defaultPrevented) return undefined;
  const key = event.ctrlKey || event.metaKey ? modKeyOf(event) : singleKeyOf(event);
  return COMMANDS.find((command) => KEYS[command] === key && handlers[command]);
}

/** What answers a command on the present page, if anything does. */
export function handlerOf(command: Command): (() => void) | undefined {
  return [...mounted].find(({ current }) => current[command])?.current[command];
}

/** Answers some commands for as long as the component is on screen. */
export function useKeys(handlers: Handlers): void {
  const latest = useRef(handlers);
  useEffect(() => {
    latest.current = handlers;
  });

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const command = commandFor(event, latest.current);
      const handle = command && latest.current[command];
      if (!handle) return;
      event.preventDefault();
      handle();
    }
    document.addEventListener('keydown', onKeyDown);
    mounted.add(latest);
    return (): void => {
      document.removeEventListener('keydown', onKeyDown);
      mounted.delete(latest);
    };
  }, []);
}
