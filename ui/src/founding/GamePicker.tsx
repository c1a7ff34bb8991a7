import "./founding.css";
import { useMutation } from "@tanstack/react-query";
import { AppWindow, LogIn } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type GameChoice, type Remedy } from "../bindings";
import { Button } from "../parts/Button";
import { asOptions, Segments, Select, TextField } from "../parts/fields";
import { Note } from "../parts/layout";
import { type Mend, Remedies, TroubleNote } from "../parts/TroubleNote";
import { refresh } from "../shell/client";
import { troubleWith } from "../shell/trouble";
import { gameName, signInLabel } from "../shell/words";
import { ConsentDialog } from "./ConsentDialog";
import type { Choosing } from "./choosing";
import { MenuPicker } from "./MenuPicker";
import { inTurn } from "./menus";

const WAYS = [
  ["menus", "Start a new game"],
  ["existing", "Continue one of mine"],
] as const;

function ExistingGame({ choosing: { game, url, setUrl, change } }: { choosing: Choosing }): ReactNode {
  const pick = useMutation({
    mutationFn: () => inTurn(() => commands.pickOpenGame(game)),
    onSuccess: (id) => {
      setUrl("");
      change({ id });
    },
  });
  return (
    <div className="stack">
      <TextField label="The game’s address" hint="Paste it from your browser." value={url} onChange={setUrl} />
      <div className="row">
        <Button icon={AppWindow} disabled={pick.isPending} onClick={() => pick.mutate()}>
          Use the game open in Regent’s Chrome
        </Button>
      </div>
      {pick.isPending && <Note>Open one of your games in the Chrome window. Regent will notice.</Note>}
      {game.id && !url && <Note tone="good">Regent will play game {game.id}.</Note>}
      <TroubleNote trouble={url ? null : pick.error} />
    </div>
  );
}

export function GameOptions({ choosing: { game, info, way, change } }: { choosing: Choosing }): ReactNode {
  if (!info || way !== "menus") return null;
  const { difficulties, default_difficulty, qualities, default_quality } = info.choices;
  return (
    <>
      {difficulties.length > 0 && (
        <Select
          label="Difficulty"
          value={game.difficulty ?? default_difficulty}
          onChange={(difficulty) => change({ difficulty })}
          options={asOptions(difficulties)}
        />
      )}
      {qualities.length > 0 && game.kind !== "practice" && (
        <Select
          label="AI quality"
          value={game.quality ?? default_quality}
          onChange={(quality) => change({ quality })}
          options={asOptions(qualities)}
        />
      )}
    </>
  );
}

export function GamePicker({ choosing }: { choosing: Choosing }): ReactNode {
  const { games, info, game, way, setKind, setWay, change } = choosing;
  const [consenting, setConsenting] = useState(info?.terms ? game.kind : undefined);
  const signIn = useMutation({
    mutationFn: (game: GameChoice) => inTurn(() => commands.signIn(game)),
    // A list that could not be read without signing in is read again.
    onSuccess: () => void refresh("menu"),
  });

  function remedies({ kind }: Remedy): Mend | undefined {
    if (kind === "consent") return { label: "Read and consent", mend: () => setConsenting(game.kind) };
    if (kind === "sign_in") return { label: signInLabel(info), mend: () => signIn.mutate(game) };
  }

  return (
    <Remedies value={remedies}>
      <div className="row wrap">
        <Segments
          label="Game"
          value={game.kind}
          onChange={(kind) => (games.find((it) => it.kind === kind)?.terms ? setConsenting(kind) : setKind(kind))}
          options={games.map(({ kind }) => [kind, gameName(kind)])}
        />
        {game.kind === "practice" && <p className="muted">Bundled with Regent. Free, and needs no account.</p>}
      </div>
      {info?.setup && (
        <TextField
          label="Where the game runs"
          placeholder={info.site ?? ""}
          value={game.site ?? ""}
          onChange={(typed) => {
            setWay("unasked");
            change({ site: typed.trim() || null });
          }}
        />
      )}
      {game.kind !== "practice" && (
        <div className="card stack">
          <div className="row">
            <p className="grow">
              {signIn.isPending
                ? "When you have finished in the Chrome window, close it."
                : (info?.setup ?? "Sign in once, by hand. Regent’s Chrome remembers it.")}
            </p>
            <Button icon={LogIn} disabled={signIn.isPending} onClick={() => signIn.mutate(game)}>
              {signInLabel(info)}
            </Button>
          </div>
          <div className="row">
            <p className="grow">
              Then choose. A new game is picked from the game’s own menus, which Regent reads in Chrome.
            </p>{" "}
            <Segments label="Which game" value={way} onChange={setWay} options={WAYS} />
          </div>
        </div>
      )}
      <TroubleNote trouble={troubleWith(signIn, game)} />
      {way === "existing" && <ExistingGame choosing={choosing} />}
      {way === "menus" && <MenuPicker {...choosing} onChange={change} />}
      {consenting && (
        <ConsentDialog
          game={consenting}
          onConsent={() => {
            signIn.reset();
            setKind(consenting);
          }}
          onClose={() => setConsenting(undefined)}
        />
      )}
    </Remedies>
  );
}
