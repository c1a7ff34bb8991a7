import type { ReactNode } from "react";
import type { Planned } from "../bindings";
import { hearersOf, textOf } from "./edits";

export function PlannedText({ item }: { item: Planned }): ReactNode {
  const hearers = hearersOf(item);
  return (
    <>
      {hearers && <strong>To {hearers.join(", ")}: </strong>}
      {textOf(item)}
    </>
  );
}
