// One message, as Discord draws it.

import { make } from "./dom.js";
import { emoji, inline, markdown, tappable, timeInWords } from "./markdown.js";
import { menu } from "./menus.js";

const [EPHEMERAL, LOADING] = [1 << 6, 1 << 7];
const [PIN_NOTICE, THREAD_NOTICE] = [6, 18];
const [ROW, BUTTON, SECTION, TEXT, SEPARATOR, CONTAINER] = [1, 2, 9, 10, 14, 17];
const MENUS = [3, 5, 6, 7, 8];
const ONLY_EMOJI = /^(?:\s*<a?:\w+:\d+>){1,30}\s*$/;

function framed(colour, ...children) {
  const frame = make("div.embed", {}, children);
  if (colour) frame.style.borderLeftColor = `#${colour.toString(16).padStart(6, "0")}`;
  return frame;
}

function embed({ author, title, description, fields, footer, timestamp, color }, table) {
  const small = [footer?.text, timestamp && timeInWords(Date.parse(timestamp) / 1000, "s")].filter(Boolean);
  const field = ({ name, value, inline: beside }) =>
    make(`div.field.${beside ? "beside" : ""}`, {}, make("b", {}, inline(name)), markdown(value, table));
  return framed(
    color,
    author && make("div.author", {}, author.name),
    title && make("h3.title", {}, inline(title)),
    description && make("div.text", {}, markdown(description, table)),
    fields?.length > 0 && make("div.fields.text", {}, fields.map(field)),
    small.length > 0 && make("div.footer", {}, small.join(" • ")),
  );
}

function component(part, message, table) {
  const inside = () => part.components.map((one) => component(one, message, table));
  const tap = (picks) =>
    table.once(part.custom_id, () =>
      table.act("tap", () => ({ message: message.id, control: part.custom_id, picks })),
    );
  if (MENUS.includes(part.type)) return menu(part, table, tap);
  switch (part.type) {
    case ROW:
      return make("div.row", {}, inside());
    case BUTTON: {
      const face = [part.emoji && emoji(part.emoji), part.label];
      if (part.url)
        return make("a.button", { href: part.url, target: "_blank", rel: "noreferrer" }, face, " ↗");
      const button = { type: "button", disabled: part.disabled, onclick: () => tap([]) };
      return make(`button.button.style-${part.style}`, button, face);
    }
    case SECTION:
      return make("div.row", {}, make("div", {}, inside()), component(part.accessory, message, table));
    case TEXT:
      return make("div.text", {}, markdown(part.content, table));
    case SEPARATOR:
      return make("hr");
    case CONTAINER:
      return framed(part.accent_color, inside());
    default:
      return make("div.subtext", {}, `This page can't draw a component of type ${part.type}.`);
  }
}

function file({ id, filename, size, content_type: type }, { seat, channel }) {
  const href = `files/${id}?${new URLSearchParams({ seat, channel })}`;
  if (type.startsWith("image/")) return make("img.picture", { src: href, alt: filename });
  const weight = size < 1024 ? `${size} bytes` : `${(size / 1024).toFixed(1)} KB`;
  return make("div.file", {}, make("a", { href, download: filename }, filename), make("small", {}, weight));
}

function notice(message, table) {
  const { channel, message: pinned } = message.about;
  const words =
    message.type === PIN_NOTICE
      ? [" pinned ", tappable("a message", () => table.goTo(table.sight.channel, pinned)), "."]
      : [" started a thread: ", tappable(table.nameOf(channel), () => table.goTo(channel))];
  return make(
    "article.notice",
    { "data-id": message.id },
    make("b", {}, table.nameOf(message.author)),
    words,
  );
}

export function contents(message, table) {
  if (message.flags & LOADING)
    return make("div.thinking", {}, `${table.nameOf(message.author)} is thinking…`);
  const size = ONLY_EMOJI.test(message.content) ? "jumbo" : "";
  return [
    message.content && make(`div.text.${size}`, {}, markdown(message.content, table)),
    message.files.map((one) => file(one, table.sight)),
    message.embeds.map((one) => embed(one, table)),
    message.components.map((one) => component(one, message, table)),
  ];
}

export function drawMessage(message, table) {
  if (message.type === PIN_NOTICE || message.type === THREAD_NOTICE) return notice(message, table);
  const { used, flags, author } = message;
  const dismiss = { type: "button", onclick: () => table.act("dismiss", () => ({ message: message.id })) };
  return make(
    `article.message.${message.pings ? "pings" : ""}.${flags & EPHEMERAL ? "private" : ""}`,
    { "data-id": message.id },
    used &&
      make(
        "div.used",
        {},
        make("b", {}, table.nameOf(used.user)),
        " used ",
        make("span", {}, `/${used.command}`),
      ),
    make(
      "header",
      {},
      make("span.avatar", { "aria-hidden": true }, "♠\ufe0e"),
      make("b", {}, table.nameOf(author)),
      author === table.sight.bot.id && make("span.badge", {}, "APP"),
      make("small", {}, timeInWords(message.at, "t"), message.edited && " (edited)"),
    ),
    contents(message, table),
    flags & EPHEMERAL &&
      make("div.subtext", {}, "Only you can see this • ", make("button.link", dismiss, "Dismiss message")),
  );
}
