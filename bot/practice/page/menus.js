// Discord's select menu. A native one would play an attack as an arrow key passed over it.

import { make, showDialog } from "./dom.js";
import { emoji } from "./markdown.js";

function optionsOf(control, { seats, roles, channels }) {
  if (control.options) return control.options;
  const named = { 5: seats, 6: roles, 7: [...seats, ...roles], 8: channels }[control.type];
  const picked = new Set((control.default_values ?? []).map(({ id }) => String(id)));
  return named.map(({ id, name }) => ({ label: name, value: id, default: picked.has(id) }));
}

function placeBeside(dialog, opener) {
  const { left, top, bottom, width } = opener.getBoundingClientRect();
  const roomBelow = innerHeight - bottom;
  const below = roomBelow > Math.min(dialog.offsetHeight + 12, top);
  const lengths = { left, width, space: (below ? roomBelow : top) - 12 };
  for (const [name, length] of Object.entries(lengths)) dialog.style.setProperty(`--${name}`, `${length}px`);
  dialog.style.setProperty(below ? "--top" : "--bottom", `${(below ? bottom : innerHeight - top) + 4}px`);
}

function moveFocus(event, rows) {
  const at = rows.indexOf(document.activeElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  rows.at(to % rows.length).focus();
}

function openList(opener, prompt, options, { least, most, picks }, onPick) {
  const picked = new Set(picks);
  const finish = (values) => {
    dialog.close();
    onPick(values);
  };
  const done = make("button.button.style-1", { type: "button", onclick: () => finish([...picked]) }, "Done");
  const mark = () => {
    rows.forEach((row, index) => row.setAttribute("aria-selected", picked.has(options[index].value)));
    done.disabled = picked.size < least || picked.size > most;
  };
  const choose = (value) => {
    if (most === 1) return finish(least === 0 && picked.has(value) ? [] : [value]);
    if (!picked.delete(value)) picked.add(value);
    return mark();
  };
  const rows = options.map((option) =>
    make(
      "button.option",
      { type: "button", role: "option", onclick: () => choose(option.value) },
      option.emoji && emoji(option.emoji),
      make(
        "span",
        {},
        make("b", {}, option.label),
        option.description && make("small", {}, option.description),
      ),
    ),
  );
  const list = { role: "listbox", "aria-label": prompt, "aria-multiselectable": most > 1 };
  const limits = make("small", {}, least === most ? `Pick ${most}` : `Pick ${least} to ${most}`);
  const dialog = make(
    "dialog.list",
    { "aria-label": prompt, onkeydown: (event) => moveFocus(event, rows) },
    make("h2", {}, prompt),
    make("div", list, rows),
    most > 1 && make("footer", {}, limits, done),
  );
  mark();
  showDialog(dialog);
  placeBeside(dialog, opener);
  (rows.find((row) => row.ariaSelected === "true") ?? rows[0]).focus();
}

// The element's `picks` are what it shows as chosen. In a message they stay as the bot set them.
export function menu(control, table, onPick) {
  const prompt = control.placeholder || "Make a selection";
  const options = optionsOf(control, table.sight);
  const [least, most] = [control.min_values ?? 1, control.max_values ?? 1];
  const opener = make("button.menu", {
    type: "button",
    disabled: control.disabled,
    "aria-haspopup": "listbox",
  });
  opener.title = prompt;
  const show = (picks) => {
    const labels = options.filter(({ value }) => picks.includes(value)).map(({ label }) => label);
    opener.picks = picks;
    opener.replaceChildren(make(labels.length ? "span.picked" : "span", {}, labels.join(", ") || prompt));
  };
  const pick = (picks) => {
    // Discord sends nothing when the choice is the one that was already made.
    const isSame = picks.length === opener.picks.length && picks.every((one) => opener.picks.includes(one));
    if (!isSame) (onPick ?? show)(picks);
  };
  opener.onclick = () => openList(opener, prompt, options, { least, most, picks: opener.picks }, pick);
  show(options.filter((option) => option.default).map(({ value }) => value));
  return opener;
}
