import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./Icon";

export function Notice({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="notice">
      <Icon name="warning" />
      <div>{children}</div>
    </div>
  );
}
