import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { commands, type GameKind } from "../bindings";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { TroubleNote } from "../parts/TroubleNote";
import { gamesQuery } from "../shell/app";
import { refresh } from "../shell/client";
import { gameName } from "../shell/words";

type Props = { game: GameKind; onConsent: () => void; onClose: () => void };

export function ConsentDialog({ game, onConsent, onClose }: Props): ReactNode {
  // Consent is a file, which may have been deleted since the games were last read.
  const games = useQuery({ ...gamesQuery, refetchOnMount: "always" });
  const terms = games.data?.find(({ kind }) => kind === game)?.terms;
  const read = useMutation({ mutationFn: () => commands.openLink({ terms: game }) });
  const consent = useMutation({
    mutationFn: () => commands.consent(game),
    onSuccess: async () => {
      await refresh("games");
      onClose();
      onConsent();
    },
  });
  return (
    <Dialog title={`Before Regent plays ${gameName(game)}`} onClose={onClose}>
      <Form
        submit="I understand, and consent"
        action={consent}
        disabled={games.isFetching || games.isError}
        beside={<Button onClick={onClose}>Not now</Button>}
      >
        <p className="prose">{terms?.warning}</p>
        <p>
          Read the terms at{" "}
          <button type="button" className="link" onClick={() => read.mutate()}>
            {terms?.url}
          </button>
        </p>
        <TroubleNote trouble={games.error ?? read.error} />
        <p className="muted">
          You sign in yourself. Regent does not hide that it is a program, and is not affiliated with the game.
        </p>
      </Form>
    </Dialog>
  );
}
