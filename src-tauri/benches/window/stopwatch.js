// Times the page from inside, so that WebDriver's round trips are not counted.

const find = (xpath) => document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

function appeared(xpath) {
  return new Promise((done) => {
    const look = () => {
      if (!find(xpath)) return;
      observer.disconnect();
      done();
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    look();
  });
}

// Commands reach the shell by fetch. A screen shows its old contents until they are answered, so they are counted.
const commands = { open: 0, answered: 0 };
const send = window.fetch.bind(window);
async function countedFetch(...request) {
  commands.open++;
  try {
    const response = await send(...request);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    commands.open--;
    commands.answered++;
  }
}

/** Waits for a frame that was painted with nothing left to read. */
async function filled() {
  let before;
  do {
    before = commands.answered;
    await painted();
  } while (commands.open > 0 || commands.answered !== before);
}

/** React ignores an input event unless the value was set past its own setter. */
function enter(field, value) {
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, value);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function timed(act, drawn = filled) {
  window.fetch = drawn === filled ? countedFetch : send;
  const start = performance.now();
  await appeared(await act());
  await drawn();
  return performance.now() - start;
}

const clicking = (control, result) => () => {
  find(control).click();
  return result;
};

window.stopwatch = {
  async clockWhenDrawn(xpath) {
    await appeared(xpath);
    await painted();
    return Date.now();
  },
  click: (control, result) => timed(clicking(control, result)),
  // The live view never stops fetching frames, so a week does not wait for quiet.
  week: (round) =>
    timed(
      clicking(
        '//button[.="Advance week"]',
        `//header[.//p[substring-after(., "Round ")="${round}"]]//button[.="Plan"]`,
      ),
      painted,
    ),
  scrub: (share) =>
    timed(async () => {
      const slider = find('//input[@aria-label="Turn"]');
      enter(slider, Math.floor(slider.max * share));
      await Promise.resolve();
      const round = slider.getAttribute("aria-valuetext");
      return `//section[@aria-label="The turn"]/section[starts-with(concat(@aria-label, " "), "${round} ")]`;
    }),
  searchInVain: () =>
    timed(() => {
      enter(find('//input[@aria-label="Search the ledger"]'), "no such operation");
      return '//p[.="No operation matches."]';
    }),
};
