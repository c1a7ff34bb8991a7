// An unstyled game with no clock. Sending an order closes its panel, cards are cut very short, the jump makes no request
// that can be overheard, and its round is saved only by Proceed.

function add(parent, html, onclick) {
  parent.insertAdjacentHTML("beforeend", html);
  return Object.assign(parent.lastElementChild, { onclick });
}

const show = (element, shown) => Object.assign(element, { hidden: !shown });

add(document.body, '<button aria-label="Actions">Actions</button>', () => show(actions, true));
add(document.body, '<button><svg class="feather-jump-forward" height="20"></svg></button>', () => show(timeline, true));

const actions = add(document.body, "<div hidden></div>");
const cards = add(actions, "<div><h3>Your Submitted Actions</h3></div>");
const box = add(actions, '<textarea placeholder="Enter your action..."></textarea>');
add(actions, '<button><svg class="feather-send-message" height="20"></svg></button>', () => {
  add(cards, "<p></p>").append(`${box.value.slice(0, 16)}…`);
  box.value = "";
  show(actions, false);
});
if (localStorage.proceeded) add(cards, "<p>Proceeded</p>");

const timeline = add(document.body, "<div hidden></div>");
add(timeline, "<button>1 week</button>", () => {
  timeline.replaceChildren();
  add(timeline, '<div><b class="font-bold uppercase">Rain falls</b><p>At last.</p></div>');
  add(timeline, "<button>Proceed 12/8/1935</button>", () => {
    localStorage.proceeded = true;
    timeline.replaceChildren();
    add(timeline, "<button>1 week</button>");
  });
});
