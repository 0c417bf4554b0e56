// The channel's messages and pins, and which of them is in view.

import { byId, make, reconcile } from "./dom.js";
import { contents, drawMessage } from "./messages.js";

const NEAR_END = 60;
const ROW_GAP = 4;
// A phone on its side, or with its keyboard up, has no room for the pins.
const CRAMPED = matchMedia("(max-width: 899px) and (max-height: 520px)");
const [scroller, log, pins, pinned, newer] = ["scroller", "messages", "pins", "pinned", "newer"].map(byId);

let place = "";
let following = true;
let scrolledTo = 0;
let size = "";
let dealtMessage = null;

const currentSize = () => `${scroller.offsetWidth} ${scroller.offsetHeight}`;

// Where the newest message is shown from if it is too tall: its top, or after a deal its first menu.
function newestTop() {
  const newest = log.lastElementChild;
  if (!newest) return 0;
  const controls = newest.dataset.id === dealtMessage && newest.querySelector(".row");
  return newest.offsetTop + (controls ? controls.offsetTop - ROW_GAP : 0);
}

function showNewest() {
  scroller.scrollTop = Math.min(scroller.scrollHeight, newestTop());
  scrolledTo = scroller.scrollTop;
  following = true;
  newer.hidden = true;
}

scroller.onscroll = () => {
  // Turning the phone or raising its keyboard moves the messages too, and that is no wish to read back.
  if (size !== currentSize() || Math.abs(scroller.scrollTop - scrolledTo) < 1) return;
  scrolledTo = scroller.scrollTop;
  following = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop < NEAR_END;
  if (following) newer.hidden = true;
};
newer.onclick = showNewest;
new ResizeObserver(() => {
  size = currentSize();
  if (following) showNewest();
}).observe(scroller);

let wantsPins = true;
CRAMPED.onchange = () => {
  if (CRAMPED.matches) wantsPins = pins.open;
  pins.open = wantsPins && !CRAMPED.matches;
};
pins.open = !CRAMPED.matches;

// When a control is redrawn under the keyboard, focus goes to its successor, or to the newest controls.
function keepingFocus(redraw) {
  const focused = document.activeElement;
  const [list, id] = [focused.closest("#messages, #pinned"), focused.closest("article")?.dataset.id];
  redraw();
  if (focused.isConnected || !list) return;
  const controls = [...list.querySelectorAll(`[data-id="${id}"] .row button:enabled`)];
  const successor = controls.find((one) => one.textContent === focused.textContent) ?? controls[0];
  if (successor) successor.focus({ preventScroll: true });
  else focusNewest();
}

function focusNewest() {
  const newest = [...log.children].findLast((one) => one.querySelector(".row button:enabled"));
  (newest?.querySelector(".row button:enabled") ?? scroller).focus({ preventScroll: true });
}

export function showDealtTurn() {
  dealtMessage = log.lastElementChild?.dataset.id;
  showNewest();
  focusNewest();
}

// Returns whether the message is among those drawn.
export function reveal(id) {
  const message = [...log.children].find((article) => article.dataset.id === id);
  if (!message) return false;
  following = false;
  message.scrollIntoView({ block: "start" });
  message.animate({ backgroundColor: ["#e3b34144", "transparent"] }, 1500);
  return true;
}

export function clearLog() {
  log.replaceChildren();
  pinned.replaceChildren();
  place = "";
}

// `isOwn`: the seat has just acted, so whatever is new is its result.
export function drawLog(table, isOwn) {
  const { seat, channel, messages, pins: pinnedMessages } = table.sight;
  const hasMoved = place !== `${seat} ${channel}`;
  if (hasMoved) clearLog();
  place = `${seat} ${channel}`;
  const hasNew = BigInt(messages.at(-1)?.id ?? 0) > BigInt(log.lastElementChild?.dataset.id ?? 0);

  keepingFocus(() => {
    reconcile(log, messages, (one) => drawMessage(one, table));
    reconcile(pinned, pinnedMessages, (one) =>
      make("article.pin", { "data-id": one.id }, contents(one, table)),
    );
  });
  pins.hidden = !pinnedMessages.length;
  if (hasMoved || (hasNew && (isOwn || following))) showNewest();
  else if (hasNew) newer.hidden = false;
  else if (following && scroller.scrollTop <= newestTop()) showNewest();
}
