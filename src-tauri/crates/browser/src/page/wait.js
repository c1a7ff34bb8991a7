// Answers Regent's questions, at once or as soon as the page makes one true.

// Styles and animations change what is visible without any mutation. Frames are no clock: a hidden window has none.
const QUICK_MS = 16;
const SLOW_MS = 200;

// Half of a surrogate pair is not valid in JSON that Rust will read.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

export default (kit) => {
  let abandon = () => {};

  function until(probes, patience) {
    // There is one player, so an earlier wait that still runs has been cancelled.
    abandon();
    const start = performance.now();
    const held = new Map();

    function holds(probe, now) {
      const value = now - start >= Math.min(probe.after, patience) ? (kit[probe.name](...probe.args) ?? false) : false;
      if (!probe.steady) return value;
      const text = JSON.stringify(value);
      if (held.get(probe)?.text !== text) held.set(probe, { text, since: now });
      return now - held.get(probe).since >= probe.steady && value;
    }

    return new Promise((resolve, reject) => {
      let timer;
      let rested = 0;
      const observer = new MutationObserver(() => {
        const now = performance.now();
        if (now >= rested) look();
        else lookIn(rested - now);
      });
      const finish = (settle, value) => {
        observer.disconnect();
        clearTimeout(timer);
        settle(value);
      };

      function lookIn(delay) {
        clearTimeout(timer);
        timer = setTimeout(look, delay);
      }

      function look() {
        const now = performance.now();
        try {
          kit.forget();
          for (const [index, probe] of probes.entries()) {
            const value = holds(probe, now);
            if (value !== false) return finish(resolve, [index, value]);
          }
        } catch (error) {
          return finish(reject, error);
        }
        const waited = now - start;
        if (waited >= patience) return finish(resolve, null);
        // A map that never stops changing must not make a long wait take the page's time.
        rested = performance.now() + (performance.now() - now) * (waited > SLOW_MS ? 8 : 0);
        lookIn(Math.min(Math.max(QUICK_MS, waited / 8), SLOW_MS, patience - waited));
      }

      abandon = () => finish(resolve, null);
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      look();
    });
  }

  return {
    until,
    async answer(probe) {
      const { name, args } = JSON.parse(probe);
      kit.forget();
      return JSON.stringify((await kit[name](...args)) ?? null, wellFormed);
    },
  };
};
