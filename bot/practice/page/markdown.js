// Discord's markdown. `table` knows the names behind mentions, and what a tap on one does.

import { make } from "./dom.js";

const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

export function timeInWords(seconds, style = "f") {
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(undefined, TIME_STYLES[style]);
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, one]) => Math.abs(ahead) >= one) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.trunc(ahead / length), unit);
}

export function refreshTimes() {
  for (const time of document.querySelectorAll("time[data-style=R]")) {
    time.textContent = timeInWords(time.dataset.seconds, "R");
  }
}

export function emoji({ id, name }) {
  return id ? make("img.emoji", { src: `art/${name}.png`, alt: `:${name}:`, draggable: false }) : name;
}

export const tappable = (text, onclick) => make("button.mention", { type: "button", onclick }, text);

function link(address, label, table) {
  const inside = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?$/.exec(address);
  if (!inside) return make("a", { href: address, target: "_blank", rel: "noreferrer" }, label ?? address);
  const [, channel, message] = inside;
  const onclick = () => table.goTo(channel, message);
  if (label) return make("button.link", { type: "button", onclick }, label);
  return tappable(`#${table.nameOf(channel)}${message ? " › message" : ""}`, onclick);
}

// An example is a command's mention with its options in code. A tap on either part types all of it.
function command([, name, options], table) {
  const onclick = () => table.fill(`${name} ${options ?? ""}`);
  const mention = tappable(name, onclick);
  return options ? make("span", {}, mention, " ", make("code.example", { onclick }, options)) : mention;
}

function spoiler(inside) {
  const onclick = (event) => event.currentTarget.classList.add("shown");
  return make("button.spoiler", { type: "button", onclick }, inside);
}

function timestamp([, seconds, style]) {
  const about = { title: timeInWords(seconds, "F"), "data-seconds": seconds, "data-style": style };
  return make("time", about, timeInWords(seconds, style));
}

const styled = (tag) => (found, table) => make(tag, {}, inline(found[1], table));

// At each place, the first that matches wins.
const STYLES = [
  [/\\([^\p{L}\p{N}\s])/uy, (found) => found[1]],
  [/(`{1,2})(?!`)([^]*?[^`])\1(?!`)/y, (found) => make("code", {}, found[2])],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, styled("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, styled("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, styled("em")],
  [/\b_((?:__|\\[^]|[^\\_])+?)_\b/y, styled("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, styled("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (found, table) => spoiler(inline(found[1], table))],
  [/<a?:(\w+):(\d+)>/y, ([, name, id]) => emoji({ id, name })],
];
const REFERENCES = [
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, timestamp],
  [/<@[!&]?(\d+)>/y, ([, id], table) => make("span.mention", {}, `@${table.nameOf(id)}`)],
  [/@(?:everyone|here)\b/y, ([text]) => make("span.mention", {}, text)],
  [/<#(\d+)>/y, ([, id], table) => tappable(`#${table.nameOf(id)}`, () => table.goTo(id))],
  [/<(\/[\w-]+(?: [\w-]+){0,2}):\d+>(?: `([^`\n]+)`)?/y, command],
  [
    /\[((?:\\[^]|[^\\\]])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    ([, label, address], table) => link(address, inline(label), table),
  ],
  [/<(https?:\/\/[^\s>]+)>/y, (found, table) => link(found[1], null, table)],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (found, table) => link(found[0], null, table)],
];

// With no `table`, as in an embed's title, mentions and links stay as they were written.
export function inline(text, table) {
  const rules = table ? [...STYLES, ...REFERENCES] : STYLES;
  const nodes = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length; at += 1) {
    if (!"\\`*_~|<@[h".includes(text[at])) continue;
    for (const [pattern, draw] of rules) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (!found) continue;
      nodes.push(text.slice(plainFrom, at), draw(found, table));
      plainFrom = at + found[0].length;
      at = plainFrom - 1;
      break;
    }
  }
  return [...nodes, text.slice(plainFrom)];
}

function listItem([, indent, mark, text], table) {
  const bullet = make("span", {}, /\d/.test(mark) ? mark : "•");
  return make(`div.item.${indent && "nested"}`, {}, bullet, make("span", {}, inline(text, table)));
}

// Each takes whole lines.
const BLOCKS = [
  [/>>> ([^]*)/y, (found, table) => make("blockquote", {}, markdown(found[1], table))],
  [/(?:> .*\n?)+/y, ([text], table) => make("blockquote", {}, markdown(text.replace(/^> /gm, ""), table))],
  [
    /(#{1,3}) +(\S.*)\n?/y,
    ([, marks, text], table) => make(`div.heading.h${marks.length}`, {}, inline(text, table)),
  ],
  [/-# +(\S.*)\n?/y, (found, table) => make("div.subtext", {}, inline(found[1], table))],
  [/( *)([-*]|\d{1,9}\.) +(\S.*)\n?/y, listItem],
];

function lines(text, table) {
  const nodes = [];
  let paragraph = "";
  const endParagraph = () => {
    if (paragraph) nodes.push(make("div", {}, inline(paragraph, table)));
    paragraph = "";
  };
  for (let at = 0; at < text.length;) {
    const block = BLOCKS.find(([pattern]) => {
      pattern.lastIndex = at;
      return pattern.test(text);
    });
    const pattern = block?.[0] ?? /[^\n]*\n?/y;
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    at += found[0].length;
    if (block) {
      endParagraph();
      nodes.push(block[1](found, table));
    } else paragraph += found[0];
  }
  endParagraph();
  return nodes;
}

export function markdown(text, table) {
  const parts = text.split(/(?<!\\)```(?:[\w+-]*\n)?([^]+?)\n?```\n?/);
  return parts.map((part, index) => (index % 2 ? make("pre", {}, part) : lines(part, table)));
}
