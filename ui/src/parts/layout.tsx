import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Progress } from "../bindings";

export function Section(props: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="stack" aria-label={props.title}>
      <div className="row section-head">
        <h2 className="eyebrow grow">{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

type EmptyProps = { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode };

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2 className="subtitle">{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

const SIGNS = { plain: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

type NoteProps = { tone?: keyof typeof SIGNS; actions?: ReactNode; children: ReactNode };

export function Note({ tone = "plain", actions, children }: NoteProps): ReactNode {
  const Sign = SIGNS[tone];
  return (
    <div className={`note ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Sign />
      <p className="grow">{children}</p>
      {actions}
    </div>
  );
}

const isMet = ({ done, of }: Progress): boolean => of > 0 && done >= of;

export function Meter({ progress }: { progress: Progress }): ReactNode {
  const { done, of } = progress;
  return (
    <div className="row">
      <div className="meter grow">
        <div style={{ width: `${of > 0 ? Math.min(done / of, 1) * 100 : 0}%` }} />
      </div>
      <span className={`small figure ${isMet(progress) ? "good" : "muted"}`}>
        {Math.min(done, of)} of {of}
      </span>
    </div>
  );
}

/** A pane that scrolls, which the keyboard must be able to reach. */
export function Scroller(props: { label: string; className?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus
    <section className={`scroll ${props.className ?? ""}`} aria-label={props.label} tabIndex={0}>
      {props.children}
    </section>
  );
}
