import type { ReactNode } from "react";
import { emblemOf, flagOf } from "./heraldry";

export function Flag({ nation }: { nation: string }): ReactNode {
  const flag = flagOf(nation);
  if (flag) return <img className="flag" src={flag} alt="" />;
  const { field, metal, ordinary } = emblemOf(nation);
  return (
    <svg className="flag" viewBox="0 0 32 24" aria-hidden="true">
      <rect width="32" height="24" fill={field} />
      <path d={ordinary} fill={metal} />
    </svg>
  );
}
