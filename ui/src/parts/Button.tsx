import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"button"> & { look?: "primary" | "quiet"; icon?: LucideIcon };

export function Button({ look, icon: Icon, children, ...rest }: Props): ReactNode {
  return (
    <button type="button" {...rest} className={`button ${look ?? ""}`}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string }): ReactNode {
  return <Button look="quiet" aria-label={label} title={label} {...rest} />;
}
