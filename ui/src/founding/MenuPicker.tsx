import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { GameChoice, Nation, Scenario } from "../bindings";
import { IconButton } from "../parts/Button";
import { Flag } from "../parts/Flag";
import { Choice, SearchBox } from "../parts/fields";
import { LongList } from "../parts/LongList";
import { Section } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { counted, mentions } from "../shell/words";
import type { GameMenu } from "./menus";

type ColumnProps<T> = GameMenu<T> & { noun: string; waiting: string; children: (found: T[]) => ReactNode };

function Column<T extends { name: string }>({ menu, reread, noun, waiting, children }: ColumnProps<T>): ReactNode {
  const [search, setSearch] = useState("");
  const found = menu.data?.filter(({ name }) => mentions(name, search)) ?? [];
  const again = (
    <IconButton
      label={`Read the ${noun}s again`}
      icon={RefreshCw}
      disabled={menu.isFetching || !menu.isEnabled}
      onClick={reread}
    />
  );
  const nothing = menu.data ? `No ${noun} matches.` : waiting;
  return (
    <Section title={noun} aside={again}>
      <SearchBox label={`Search ${noun}s`} value={search} onChange={setSearch} />
      <TroubleNote trouble={menu.isFetching ? null : menu.error} retry={menu.refetch} />
      {found.length > 0 ? (
        children(found)
      ) : (
        <p className="muted">{menu.isFetching ? `Reading the game’s ${noun}s…` : !menu.error && nothing}</p>
      )}
    </Section>
  );
}

type Props = {
  game: GameChoice;
  scenarios: GameMenu<Scenario>;
  nations: GameMenu<Nation>;
  onChange: (change: Partial<GameChoice>) => void;
};

export function MenuPicker({ game, scenarios, nations, onChange }: Props): ReactNode {
  return (
    <div className="menu-picker">
      <Column {...scenarios} noun="scenario" waiting="">
        {(found) => (
          <div className="stack scroll">
            {found.map(({ name, description }) => (
              <Choice
                key={name}
                group="scenario"
                className="card stack tight"
                checked={name === game.scenario}
                onChoose={() => onChange({ scenario: name })}
              >
                <span className="subtitle">{name}</span>
                <span className="muted">{description}</span>
              </Choice>
            ))}
          </div>
        )}
      </Column>
      <Column {...nations} noun="nation" waiting="Pick a scenario first.">
        {(found) => (
          <LongList items={found} height={2.5} current={found.findIndex(({ name }) => name === game.nation)}>
            {({ name, regions }) => (
              <Choice
                group="nation"
                className="entry row"
                checked={name === game.nation}
                onChoose={() => onChange({ nation: name })}
              >
                <Flag nation={name} />
                <span className="grow clip">{name}</span>
                {regions !== null && <span className="muted small figure">{counted(regions, "region")}</span>}
              </Choice>
            )}
          </LongList>
        )}
      </Column>
    </div>
  );
}
