import { type ReactNode, useState } from "react";
import { commands, type Version } from "../bindings";
import { useFiles } from "../campaign/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { TroubleNote } from "../parts/TroubleNote";

const reign = ({ from_round, to_round }: Version): string =>
  from_round === to_round ? `round ${from_round}` : `rounds ${from_round} to ${to_round}`;

export function History({ onRestore }: { onRestore: (text: string) => void }): ReactNode {
  const { data, error, refetch } = useFiles(["constitutions"], commands.constitutions);
  const [read, setRead] = useState<Version>();
  const versions = data?.map((version, place) => ({ version, number: place + 1 })).reverse();
  return (
    <Section title="History">
      <TroubleNote trouble={error} retry={refetch} />
      {data?.length === 0 && <p className="muted">Each version that rules a turn is kept here.</p>}
      <ul>
        {versions?.map(({ version, number }) => (
          <li key={number}>
            <button type="button" className="entry row" onClick={() => setRead(version)}>
              <span className="grow">Version {number}</span>
              <span className="muted small">Ruled {reign(version)}</span>
            </button>
          </li>
        ))}
      </ul>
      {read && (
        <Dialog title={`The constitution of ${reign(read)}`} wide onClose={() => setRead(undefined)}>
          <Markdown text={read.text} />
          <div className="row actions">
            <Button
              onClick={() => {
                onRestore(read.text);
                setRead(undefined);
              }}
            >
              Restore this version
            </Button>
          </div>
        </Dialog>
      )}
    </Section>
  );
}
