import type { ReactNode } from "react";
import type { Trouble } from "../bindings";
import { Button } from "./Button";
import { TroubleNote } from "./TroubleNote";

type Props = {
  submit: string;
  action: { mutate: () => void; isPending: boolean; error: Trouble | null };
  /** Shown beside the submit button. */
  beside?: ReactNode;
  /** Outside a dialog, the one primary button is the one that advances. */
  modest?: boolean;
  disabled?: boolean;
  children: ReactNode;
};

export function Form({ submit, action, beside, modest, disabled, children }: Props): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.mutate();
      }}
    >
      {children}
      <TroubleNote trouble={action.error} />
      <div className="row actions">
        {beside}
        <Button type="submit" look={modest ? undefined : "primary"} disabled={disabled || action.isPending}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
