import { Menu, type MenuProps } from '@mantine/core';
import {
  type ComponentProps,
  cloneElement,
  type ReactElement,
  type ReactNode,
  useState,
} from 'react';

interface Props extends MenuProps {
  button: ReactElement<ComponentProps<'button'>>;
  children: ReactNode;
}

/** A menu that costs only its button until that is first pressed. A page has dozens. */
export function LazyMenu({ button, children, ...menu }: Props): ReactNode {
  const [wasPressed, setPressed] = useState(false);
  if (!wasPressed) {
    const onClick = (): void => setPressed(true);
    return cloneElement(button, { 'aria-haspopup': 'menu', 'aria-expanded': false, onClick });
  }
  return (
    <Menu defaultOpened {...menu}>
      {/* It replaces the button that had the focus. */}
      <Menu.Target>{cloneElement(button, { autoFocus: true })}</Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}
