import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from "react";

type Labelled = { label: string; hint?: ReactNode };
type Valued<T> = Labelled & { value: T; onChange: (value: T) => void };
type InputProps = Omit<ComponentProps<"input">, "value" | "onChange">;
type Wiring = { id: string; className: string; "aria-describedby"?: string };
export type Option<T> = readonly [value: T, label: string];

function Field({ label, hint, children }: Labelled & { children: (wiring: Wiring) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="stack tight">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: "input", "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextProps = Valued<string> & InputProps & { suggestions?: string[] };

export function TextField({ label, hint, onChange, suggestions, ...rest }: TextProps): ReactNode {
  const list = useId();
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <>
          <input {...wiring} {...rest} list={suggestions && list} onChange={(event) => onChange(event.target.value)} />
          {suggestions && (
            <datalist id={list}>
              {suggestions.map((suggestion) => (
                <option key={suggestion} value={suggestion} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

/** Several names. Semicolons part them, because a name may hold a comma. */
export function NamesField({ value, onChange, ...rest }: Valued<string[]> & { suggestions: string[] }): ReactNode {
  const [typed, setTyped] = useState("");
  const namesIn = (text: string): string[] => text.split(";").flatMap((name) => name.trim() || []);
  const whole = value.join("; ");
  function type(text: string): void {
    setTyped(text);
    onChange(namesIn(text));
  }
  const shown = namesIn(typed).join("; ") === whole ? typed : whole;
  return <TextField placeholder="One, or several with ; between" {...rest} value={shown} onChange={type} />;
}

export function TextArea({ label, hint, onChange, ...rest }: Valued<string> & { rows: number }): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => <textarea {...wiring} {...rest} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

/** Uncontrolled, so that a half-typed number is not rewritten under the cursor. Empty is `null`, and invalid is NaN. */
export function NumberField({ label, hint, value, onChange, ...rest }: Valued<number | null> & InputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const typing = useRef(false);
  useEffect(() => {
    if (input.current && !typing.current && !Number.isNaN(value)) input.current.value = String(value ?? "");
  }, [value]);
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <input
          ref={input}
          type="number"
          min={0}
          max={1_000_000}
          {...wiring}
          {...rest}
          aria-invalid={Number.isNaN(value)}
          onChange={({ target }) => {
            typing.current = true;
            if (target.validity.valid) onChange(target.value === "" ? null : target.valueAsNumber);
            else onChange(Number.NaN);
          }}
          onBlur={() => {
            typing.current = false;
          }}
        />
      )}
    </Field>
  );
}

type Choosing<T> = Valued<T> & { options: readonly Option<T>[] };

export function Select<T extends string>({ label, hint, value, onChange, options }: Choosing<T>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <select {...wiring} value={value} onChange={(event) => onChange(event.target.value as T)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export const asOptions = (words: string[]): Option<string>[] => words.map((word) => [word, word]);

export function Segments<T extends string>({ label, value, onChange, options }: Choosing<T>): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Checkbox({ label, value, onChange }: Valued<boolean>): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export function SearchBox({ label, value, onChange }: Valued<string>): ReactNode {
  return (
    <div className="search">
      <Search />
      <input
        type="search"
        className="input"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

type ChoiceProps = { group: string; checked: boolean; onChoose: () => void; className: string; children: ReactNode };

/** A radio button that looks like whatever it holds. */
export function Choice({ group, checked, onChoose, className, children }: ChoiceProps): ReactNode {
  return (
    <label className={`choice ${className}`}>
      <input type="radio" name={group} checked={checked} onChange={onChoose} />
      {children}
    </label>
  );
}
