import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands, type ModelChoice, type OwnPrice, type PriceSource } from "../bindings";
import { Button } from "../parts/Button";
import { NumberField } from "../parts/fields";
import { TroubleNote } from "../parts/TroubleNote";
import { refresh } from "../shell/client";
import { dollars } from "../shell/words";

const SOURCES: Record<PriceSource, (price: string) => string> = {
  own: (price) => `Your price: ${price}.`,
  self_hosted: () => "It runs on your own server, so it counts as free.",
  table: (price) => `Its list price is ${price}.`,
  estimate: (price) => `Its price is unknown, so costs and limits use an estimate: ${price}.`,
};

type Typed = Record<keyof OwnPrice, number | null>;

const isWhole = (typed: Typed): typed is OwnPrice => Object.values(typed).every(Number.isFinite);

export function ModelPrice({ model, main }: { model: ModelChoice; main: ModelChoice }): ReactNode {
  const { data: rate } = useQuery({
    queryKey: ["key", "price", model, main],
    queryFn: () => commands.modelPrice(model, main),
    gcTime: 0,
  });
  const [typed, type] = useState<Typed>();
  const save = useMutation({
    mutationFn: (price: OwnPrice | null) => commands.setModelPrice(model, price),
    onSuccess: () => Promise.all([refresh("key", "price"), refresh("turn cost")]).then(() => type(undefined)),
  });
  if (!rate) return null;
  const price = `${dollars(rate.input)} read and ${dollars(rate.output)} written, per million tokens`;
  const field = (name: keyof OwnPrice, label: string, typed: Typed): ReactNode => (
    <NumberField label={label} step="any" value={typed[name]} onChange={(value) => type({ ...typed, [name]: value })} />
  );
  return (
    <>
      <div className="row">
        <p className="muted grow">{SOURCES[rate.source](price)}</p>
        {rate.source === "own" && <Button onClick={() => save.mutate(null)}>Forget my price</Button>}
        {!typed && (
          <Button onClick={() => type({ input: rate.input, output: rate.output })}>Give the real price</Button>
        )}
      </div>
      {typed && (
        <div className="row with-button">
          {field("input", "$ a million read", typed)}
          {field("output", "$ a million written", typed)}
          <Button disabled={!isWhole(typed)} onClick={() => isWhole(typed) && save.mutate(typed)}>
            Save the price
          </Button>
        </div>
      )}
      <TroubleNote trouble={save.error} />
    </>
  );
}
