// The channel's messages and pins, and which of them is in view.

import { byId, make, reconcile } from "./dom.js";
import { contents, drawMessage } from "./messages.js";

const NEAR_END = 60;
const [scroller, log, pins, pinned, newer] = ["scroller", "messages", "pins", "pinned", "newer"].map(byId);

let place = "";
let following = true;
let scrolledTo = 0;

// A message too tall for the screen is shown from its top.
function showNewest() {
  const top = log.lastElementChild?.offsetTop ?? 0;
  scroller.scrollTop = Math.min(scroller.scrollHeight, top);
  scrolledTo = scroller.scrollTop;
  following = true;
  newer.hidden = true;
}

scroller.onscroll = () => {
  if (Math.abs(scroller.scrollTop - scrolledTo) < 1) return;
  scrolledTo = scroller.scrollTop;
  following = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop < NEAR_END;
  if (following) newer.hidden = true;
};
newer.onclick = showNewest;
new ResizeObserver(() => following && showNewest()).observe(scroller);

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

export function focusNewest() {
  const newest = [...log.children].findLast((one) => one.querySelector(".row button:enabled"));
  (newest?.querySelector(".row button:enabled") ?? scroller).focus({ preventScroll: true });
}

export function reveal(id) {
  const message = [...log.children].find((one) => one.dataset.id === id);
  message?.scrollIntoView({ block: "start" });
  message?.animate({ backgroundColor: ["#e3b34144", "transparent"] }, 1500);
}

// `isOwn`: the seat has just acted, so whatever is new is its result.
export function drawLog(table, isOwn) {
  const { seat, channel, messages, pins: pinnedMessages } = table.sight;
  const hasMoved = place !== `${seat} ${channel}`;
  place = `${seat} ${channel}`;
  if (hasMoved) [log, pinned].forEach((one) => one.replaceChildren());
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
  else if (following && scroller.scrollTop <= (log.lastElementChild?.offsetTop ?? 0)) showNewest();
}
