// The server's HTML can be read before the app can answer. Input meanwhile is played back to it.
import { isForInputMethod } from '../../ui/keyboard/input-method.ts';
import { TEXT_FIELDS } from '../../ui/keyboard/text-fields.ts';
import { READY_EVENT } from './handover.ts';

type TextField = HTMLInputElement | HTMLTextAreaElement;

/** They mean something to the app only after a key or click that it has yet to answer. */
const FOLLOWING_KEYS = ['Enter', 'Escape', 'Backspace', ' '];

const waiting: (() => void)[] = [];
let isReplaying = false;

function isTextField(target: EventTarget | null): target is TextField {
  return target instanceof Element && target.matches(TEXT_FIELDS);
}

/** React ignores an `input` event unless the value was set past its own setter. */
function enter(field: TextField | HTMLSelectElement, value: string): void {
  field.value = '';
  Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
  field.dispatchEvent(new Event(isTextField(field) ? 'input' : 'change', { bubbles: true }));
}

function replayKey(event: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  const isUnanswered = target.dispatchEvent(new KeyboardEvent('keydown', event));
  if (!isUnanswered || !isTextField(target) || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Backspace') enter(target, [...target.value].slice(0, -1).join(''));
  else if (event.key.length === 1) enter(target, target.value + event.key);
  else if (event.key === 'Enter' && target instanceof HTMLTextAreaElement) {
    enter(target, `${target.value}\n`);
  }
}

function hold(event: Event, replay: () => void): void {
  event.preventDefault();
  event.stopPropagation();
  waiting.push(replay);
}

function onClick(event: MouseEvent): void {
  const { target } = event;
  // Links, fields and selected text work without the app.
  if (!(target instanceof Element) || target.closest(`a[href], select, ${TEXT_FIELDS}`)) return;
  if (document.getSelection()?.isCollapsed === false) return;
  hold(event, () => target.dispatchEvent(new MouseEvent('click', event)));
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (isForInputMethod(event)) return;
  const isFirst = waiting.length === 0;
  if (ctrlKey || metaKey) {
    if (key === 'k' || (key === 'Enter' && !isFirst)) hold(event, () => replayKey(event));
    return;
  }
  if (altKey || (isTextField(target) && key !== 'Enter' && !isReplaying)) return;
  if (FOLLOWING_KEYS.includes(key) ? !isFirst : key.length === 1) {
    hold(event, () => replayKey(event));
  }
}

function onInput({ target }: Event): void {
  if (isReplaying || !(isTextField(target) || target instanceof HTMLSelectElement)) return;
  const { value } = target;
  waiting.push(() => enter(target, value));
}

/** Pasted or dictated text must not overtake the keys that are still to be played back. */
function onBeforeInput(event: InputEvent): void {
  const { data, target, cancelable } = event;
  if (!isReplaying || !cancelable || !data || !isTextField(target)) return;
  hold(event, () => {
    const field = document.activeElement;
    if (isTextField(field)) enter(field, field.value + data);
  });
}

/** Each step may render what the next is meant for, so they go one task apart. */
async function replay(): Promise<void> {
  isReplaying = true;
  while (waiting.length > 0) {
    waiting[0]?.();
    await new Promise((resolve) => setTimeout(resolve));
    waiting.shift();
  }
}

export function keepEarlyInput(): void {
  const ending = new AbortController();
  function listen<Type extends keyof WindowEventMap>(
    type: Type,
    handle: (event: WindowEventMap[Type]) => void,
  ): void {
    const options = { capture: true, signal: ending.signal };
    addEventListener(type, (event) => event.isTrusted && handle(event), options);
  }
  listen('click', onClick);
  listen('keydown', onKeyDown);
  listen('beforeinput', onBeforeInput);
  listen('input', onInput);
  document.addEventListener(READY_EVENT, () => replay().finally(() => ending.abort()), {
    once: true,
  });
}
