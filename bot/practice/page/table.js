// The page: which seat and channel it shows, and carrying out what is done there.

import { CLOSED, fetchSight, post } from "./api.js";
import { Composer } from "./composer.js";
import { byId, make, reconcile } from "./dom.js";
import { openForm } from "./forms.js";
import { clearLog, drawLog, reveal, showDealtTurn } from "./log.js";
import { inline, refreshTimes } from "./markdown.js";

const PAGE_OF_MESSAGES = 100;
const RETRY_MS = 2000;
const INVITATION =
  "Tap **Deal me in** for a fight that is ready to play, or start with </help:0> or </check:0>.";

class Table {
  sight = null;
  // Kept for each tab, so that two tabs can be two seats.
  #place = { seat: sessionStorage.seat ?? "", channel: sessionStorage.channel ?? "" };
  #count = PAGE_OF_MESSAGES;
  #read = new Map();
  #watching = new AbortController();
  #queue = Promise.resolve();
  #pending = new Set();
  #busy = 0;
  #composer = new Composer(this);

  constructor() {
    byId("invitation").append(...inline(INVITATION, this));
    byId("seat").onchange = ({ target }) => {
      this.#composer.sit(target.value);
      // The next seat's view may be long in coming, and nothing of the last one's may wait for it.
      byId("channels").replaceChildren();
      byId("beginning").hidden = true;
      this.#move({ seat: target.value });
    };
    byId("deal").onclick = () =>
      this.once("deal", async () => {
        if (!(await this.act("deal", () => ({}))).slip) showDealtTurn();
      });
    byId("earlier").onclick = () => {
      const oldest = this.sight.messages[0].id;
      this.#count += PAGE_OF_MESSAGES;
      this.#whileBusy(() => this.#look().then(() => reveal(oldest)));
    };
    setInterval(refreshTimes, 5000);
    this.#whileBusy(() => this.#look());
  }

  nameOf(id) {
    const { seats, roles, channels, bot } = this.sight;
    return [...seats, ...roles, ...channels, bot].find((one) => one.id === id)?.name ?? "unknown";
  }

  fill(line) {
    this.#composer.fill(line);
  }

  say(words) {
    byId("slip").textContent = words;
  }

  async goTo(channel, message) {
    if (channel !== this.#place.channel) await this.#move({ channel });
    if (message) await this.#whileBusy(() => this.#findMessage(message));
  }

  async #findMessage(id) {
    while (!reveal(id)) {
      const { earlier, messages } = this.sight;
      if (!earlier || BigInt(messages[0].id) < BigInt(id)) return this.say("That message is gone.");
      if (this.#count > messages.length) return this.say(CLOSED);
      this.#count += PAGE_OF_MESSAGES;
      await this.#look();
    }
  }

  ask(verb, body) {
    return post(verb, { ...this.#place, ...body });
  }

  // Acts go out in order, each from the seat and channel where it was made. `slip` shows a refusal.
  act(verb, describe, slip = byId("slip")) {
    const place = { ...this.#place };
    slip.textContent = "";
    const outcome = this.#queue.then(() => this.#carryOut(verb, describe, place, slip));
    this.#queue = outcome;
    return this.#whileBusy(() => outcome);
  }

  // A second tap on something that is still being answered is a bounce, not a second act.
  async once(key, acting) {
    if (this.#pending.has(key)) return;
    this.#pending.add(key);
    await acting();
    this.#pending.delete(key);
  }

  async #carryOut(verb, describe, place, slip) {
    let outcome;
    try {
      outcome = await post(verb, { ...place, ...(await describe()) });
    } catch (error) {
      outcome = { slip: error.message };
    }
    if (place.seat !== this.#place.seat) return outcome;
    if (outcome.channel) await this.#move({ channel: outcome.channel });
    else await this.#look();
    if (outcome.slip) slip.textContent = outcome.slip;
    if (outcome.form) openForm(outcome.form, this);
    return outcome;
  }

  async #whileBusy(work) {
    document.body.ariaBusy = ++this.#busy > 0;
    try {
      return await work();
    } finally {
      document.body.ariaBusy = --this.#busy > 0;
    }
  }

  #move(change) {
    Object.assign(this.#place, change);
    this.#count = PAGE_OF_MESSAGES;
    this.say("");
    clearLog();
    return this.#whileBusy(() => this.#look());
  }

  // Draws the table as it is now, and then goes on watching it.
  async #look(seen = "") {
    this.#watching.abort();
    const { signal } = (this.#watching = new AbortController());
    let sight;
    try {
      sight = await fetchSight({ ...this.#place, count: this.#count, seen }, signal);
    } catch {
      if (signal.aborted) return;
      this.say(CLOSED);
      setTimeout(() => signal.aborted || this.#look(), RETRY_MS);
      return;
    }
    if (byId("slip").textContent === CLOSED) this.say("");
    if (sight.digest !== seen) this.#draw(sight);
    this.#look(sight.digest);
  }

  #draw(sight) {
    if (!this.sight) this.#composer.sit(sight.seat);
    this.sight = sight;
    this.#place = { seat: sight.seat, channel: sight.channel };
    Object.assign(sessionStorage, this.#place);
    reconcile(byId("seat"), sight.seats, ({ name }) => make("option", {}, name));
    byId("seat").value = sight.seat;

    const here = sight.channels.find(({ id }) => id === sight.channel);
    this.#read.set(`${sight.seat} ${here.id}`, here.newest);
    reconcile(
      byId("channels"),
      sight.channels.map(({ id, name, thread }) => ({ id, name, thread })),
      (one) =>
        make(
          `button.${one.thread ? "thread" : ""}`,
          { type: "button", onclick: () => this.goTo(one.id) },
          one.name,
        ),
    );
    sight.channels.forEach(({ id, newest }, index) => {
      const tab = byId("channels").children[index];
      tab.ariaCurrent = id === here.id ? "page" : null;
      tab.classList.toggle("unread", newest !== null && newest !== this.#read.get(`${sight.seat} ${id}`));
    });

    const isFirst = here === sight.channels[0];
    byId("welcome").hidden = !isFirst || sight.earlier;
    byId("beginning").hidden = isFirst || sight.earlier;
    byId("beginning").textContent = here.thread ? here.name : `Welcome to #${here.name}`;
    byId("earlier").hidden = !sight.earlier;
    drawLog(this, this.#busy > 0);
  }
}

new Table();
