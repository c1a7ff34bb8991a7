import type { ReactNode } from "react";
import type { Evidence, Grade } from "../bindings";
import { capitalised } from "../shell/words";

const GRADES: Record<Grade, string> = {
  proved: "Shown by the map, or by what the game publishes",
  reported: "Quoted from the game’s news or from a reply",
  ruled: "You said so",
};

export function Graded({ evidence: { grade, round, text } }: { evidence: Evidence }): ReactNode {
  return (
    <>
      <span className="tag" title={`${GRADES[grade]}, in round ${round}`}>
        {capitalised(grade)}
      </span>{" "}
      {text}
    </>
  );
}
