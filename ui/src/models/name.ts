import type { ModelChoice } from "../bindings";
import { useProvider } from "../shell/app";
import { joined } from "../shell/words";

export function useModelName({ provider, model }: ModelChoice): string {
  const about = useProvider(provider);
  if (provider === "built-in") return `${about?.label}: a simple rule-based player`;
  return joined(about?.label, model ?? about?.default_model);
}
