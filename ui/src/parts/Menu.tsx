import { Content, Item, Portal, Root, Trigger } from "@radix-ui/react-dropdown-menu";
import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

export type MenuItem = { text: string; icon: LucideIcon; choose: () => void };

export function Menu({ items, children }: { items: MenuItem[]; children: ReactElement }): ReactNode {
  return (
    <Root modal={false}>
      <Trigger asChild>{children}</Trigger>
      <Portal>
        <Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          {items.map(({ text, icon: Icon, choose }) => (
            <Item key={text} className="entry row" onSelect={choose}>
              <Icon />
              {text}
            </Item>
          ))}
        </Content>
      </Portal>
    </Root>
  );
}
