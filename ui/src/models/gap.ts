import type { About, ModelChoice } from "../bindings";

/** What a choice of model still lacks before it can be asked anything. */
export function gapIn({ provider, model, base_url }: ModelChoice, providers: About[]): string | undefined {
  const about = providers.find((about) => about.provider === provider);
  if (!about || provider === "built-in") return undefined;
  if (!base_url && !about.default_base_url) return "Give the server’s address.";
  if (!model && !about.default_model) return "Name a model, or choose one with List models.";
  return undefined;
}
