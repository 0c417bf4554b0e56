// The Command box: its suggestions, its attached file, and each seat's own drafts and history.

import { readFile } from "./api.js";
import { byId, make } from "./dom.js";

const PAUSE_MS = 60;
const [box, offer, list, hint, picker, attached] = [
  "command",
  "offer",
  "suggestions",
  "hint",
  "file",
  "attached",
].map(byId);

export class Composer {
  #table;
  #desks = new Map();
  #desk = { draft: "", file: null, sent: [] };
  #suggestions = [];
  #active = -1;
  #recalled = 0;
  #asking = 0;
  // While suggestions are on their way: the keys that were pressed ahead of them.
  #early = null;

  constructor(table) {
    this.#table = table;
    box.oninput = () => this.#changed();
    box.onkeydown = (event) => this.#press(event);
    box.onblur = () => this.#close();
    // Or else the box would lose focus, and the list close, before the tap landed.
    offer.onmousedown = byId("send").onmousedown = (event) => event.preventDefault();
    byId("attach").onclick = () => picker.click();
    attached.onclick = () => this.#attach(null);
    picker.onchange = () => this.#attach(picker.files[0]);
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  // What one seat has typed is never shown to the next.
  sit(seat) {
    this.#desk.draft = box.value;
    if (!this.#desks.has(seat)) this.#desks.set(seat, { draft: "", file: null, sent: [] });
    this.#desk = this.#desks.get(seat);
    this.#recalled = 0;
    this.#write(this.#desk.draft);
    this.#showFile();
  }

  fill(line) {
    this.#write(line);
    box.focus();
    this.#changed();
  }

  #write(line) {
    box.value = line;
    this.#close();
    this.#fit();
  }

  #fit() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }

  #changed() {
    this.#fit();
    this.#table.say("");
    this.#recalled = 0;
    this.#early = [];
    this.#highlight(-1);
    const [line, asking] = [box.value, ++this.#asking];
    setTimeout(async () => {
      if (asking !== this.#asking) return;
      const found = await this.#table.ask("suggest", { line });
      if (asking !== this.#asking) return;
      const keys = this.#early;
      this.#show(found);
      keys.forEach((key) => this.#press({ key, preventDefault() {} }));
    }, PAUSE_MS);
  }

  #show({ title = "", hint: words = "", suggestions = [] }) {
    this.#suggestions = suggestions;
    this.#early = null;
    const row = (one, index) =>
      make(
        "div.suggestion",
        { id: `suggestion-${index}`, role: "option", onclick: () => this.#accept(one) },
        make("b", {}, one.label),
        make("small", {}, one.detail),
      );
    list.replaceChildren(...suggestions.map(row));
    list.scrollTop = 0;
    hint.replaceChildren(...(title ? [make("b", {}, title), " ", words] : []));
    offer.hidden = !title && !suggestions.length;
  }

  #close() {
    this.#asking += 1;
    this.#show({});
    this.#highlight(-1);
  }

  #highlight(index) {
    this.#active = index;
    [...list.children].forEach((row, at) => row.setAttribute("aria-selected", at === index));
    box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  #accept(suggestion) {
    this.fill(suggestion.line);
    if (suggestion.wants_file) picker.click();
  }

  #attach(file) {
    this.#desk.file = file;
    picker.value = "";
    this.#showFile();
    this.#table.say("");
    box.focus();
  }

  #showFile() {
    const { file } = this.#desk;
    attached.hidden = !file;
    attached.textContent = file ? `${file.name} ✕` : "";
    attached.ariaLabel = file ? `Remove ${file.name}` : null;
  }

  #press(event) {
    if (event.isComposing) return;
    const count = this.#suggestions.length;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const [isEnter, isTab] = [event.key === "Enter", event.key === "Tab" && !event.shiftKey];
    if (this.#early && box.value && (step || isTab || (isEnter && this.#early.length)))
      this.#early.push(event.key);
    else if (isEnter && this.#active < 0) this.#send();
    else if (count && (isEnter || isTab)) {
      this.#accept(this.#suggestions[Math.max(this.#active, 0)]);
    } else if (event.key === "Escape") this.#close();
    else if (step && count)
      this.#highlight((Math.max(this.#active, step < 0 ? 0 : -1) + step + count) % count);
    else if (step && (!box.value || this.#recalled)) this.#recall(-step);
    else return;
    event.preventDefault();
  }

  #recall(further) {
    const { sent } = this.#desk;
    this.#recalled = Math.min(Math.max(this.#recalled + further, 0), sent.length);
    this.#write(sent[sent.length - this.#recalled] ?? "");
  }

  // The box empties at once, so that the next line can be typed. After a slip it gets its text back.
  async #send() {
    const [desk, line] = [this.#desk, box.value];
    const { file } = desk;
    if (!line.trim()) return;
    desk.file = null;
    desk.sent.push(line);
    this.#recalled = 0;
    this.#write("");
    this.#showFile();
    const { slip } = await this.#table.act("send", async () => ({
      line,
      file: file && (await readFile(file)),
    }));
    if (!slip) return;
    desk.file ??= file;
    if (desk !== this.#desk) desk.draft ||= line;
    else if (!box.value) this.#write(line);
    this.#showFile();
  }
}
