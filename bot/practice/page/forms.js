// A form that the bot has opened (Discord's "modal").

import { readFile } from "./api.js";
import { make, showDialog } from "./dom.js";
import { markdown } from "./markdown.js";
import { menu } from "./menus.js";

const [ROW, TEXT_INPUT, TEXT, LABEL, FILES, RADIOS, CHECKBOXES, CHECKBOX] = [1, 4, 10, 18, 19, 21, 22, 23];
const PARAGRAPH = 2;
const MAX_TEXT = 4000;
const [FEWEST_ROWS, MOST_ROWS] = [4, 12];

// Each of these gives an element, and a way to read its answer.
function textInput(control) {
  const { placeholder, value, min_length: least = 0, max_length: most = MAX_TEXT } = control;
  const input = make(control.style === PARAGRAPH ? "textarea" : "input", { placeholder, value });
  if (control.style === PARAGRAPH) {
    input.rows = Math.min(Math.max(input.value.split("\n").length, FEWEST_ROWS), MOST_ROWS);
    input.setSelectionRange(0, 0); // or a long text would open at its end
  }
  // Not `maxLength`, which would cut a paste short without a word.
  input.oninput = () => {
    const { length } = [...input.value];
    const fits = !length || (length >= least && length <= most);
    input.setCustomValidity(fits ? "" : `This takes ${least || 1} to ${most} characters, and has ${length}.`);
  };
  input.required = control.required !== false;
  return [input, () => input.value];
}

function ticks(control) {
  const type = control.type === RADIOS ? "radio" : "checkbox";
  const boxes = control.options.map(({ value, default: checked }) =>
    make("input", { type, name: control.custom_id, value, checked }),
  );
  const rows = boxes.map((box, index) => make("label.tick", {}, box, control.options[index].label));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  return [make("div", { role: "group" }, rows), () => (type === "radio" ? ticked()[0] : ticked())];
}

function inputFor(control, table) {
  if (control.type === TEXT_INPUT) return textInput(control);
  if (control.type === RADIOS || control.type === CHECKBOXES) return ticks(control);
  if (control.type === CHECKBOX) {
    const box = make("input", { type: "checkbox", checked: control.default });
    return [box, () => box.checked];
  }
  if (control.type === FILES) {
    const input = make("input", { type: "file", multiple: control.max_values > 1 });
    return [input, () => Promise.all([...input.files].map(readFile))];
  }
  const opener = menu(control, table);
  return [opener, () => opener.picks];
}

function field(part, table, questions) {
  if (part.type === TEXT) return make("div.text", {}, markdown(part.content, table));
  if (part.type === ROW) return part.components.map((one) => field(one, table, questions));
  const control = part.type === LABEL ? part.component : part;
  const [input, read] = inputFor(control, table);
  const required = control.type !== CHECKBOX && control.required !== false;
  input.id = `question-${questions.push({ control, read, required, label: part.label })}`;
  return make(
    "div.question",
    {},
    make(`label.${required ? "required" : ""}`, { htmlFor: input.id }, part.label),
    part.description && make("small", {}, part.description),
    input,
  );
}

async function gather(questions) {
  const [answers, files] = [{}, {}];
  for (const { control, read, required, label } of questions) {
    const answer = await read();
    if (required && !answer?.length) throw new Error(`${label} needs an answer.`);
    (control.type === FILES ? files : answers)[control.custom_id] = answer;
  }
  return { answers, files };
}

export function openForm(form, table) {
  const questions = [];
  const slip = make("p.slip", { role: "alert" });
  const submit = make("button.button.style-1", {}, "Submit");
  const cancel = make("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const outcome = await table.act(
      "submit",
      async () => ({ form: form.id, ...(await gather(questions)) }),
      slip,
    );
    submit.disabled = false;
    if (!outcome.slip) dialog.close();
  };
  const fields = make(
    "div.questions",
    { tabIndex: -1 },
    form.components.map((one) => field(one, table, questions)),
  );
  const dialog = make(
    "dialog.form",
    { "aria-label": form.title },
    make("form", { onsubmit }, make("h2", {}, form.title), fields, slip, make("footer", {}, cancel, submit)),
  );
  showDialog(dialog);
  fields.querySelector("input, textarea, button")?.focus();
}
