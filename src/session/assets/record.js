// The chat, beside the rulings and findings that it led to.

import { $, button, h, sync } from "./dom.js";
import { openEntered } from "./entered.js";
import { isAt, openLine } from "./line.js";
import { attempt, copy, shown } from "./session.js";

/** How near the end, in pixels, still counts as reading the newest ruling. */
const NEAR_END = 60;

const beats = $("#beats");
const isNearEnd = () => beats.scrollHeight - beats.scrollTop - beats.clientHeight < NEAR_END;

export function drawRecord(isAnotherFight) {
  const isLive = shown.view.log.kind !== "finished";
  const follows = isLive && (isAnotherFight || sticks || isNearEnd());
  sync(beats, shown.beats.length > 0 ? shown.beats : [null], beat);
  if (isAnotherFight) $("#show-chat").checked = !isLive;
  sticks = follows;
  if (sticks) beats.scrollTop = beats.scrollHeight;
  else if (isAnotherFight) beats.scrollTop = 0;
  const latest = shown.beats.flatMap(({ entries }) => entries).at(-1)?.text ?? "";
  if (isLive && $("#spoken").textContent !== latest) $("#spoken").textContent = latest;
}

// The standings grow and shrink above the feed, which must not be taken for the reader scrolling away.
let sticks = false;
beats.onscroll = () => {
  sticks &&= isNearEnd();
};
const keepToEnd = () => sticks && beats.scrollTo(0, beats.scrollHeight);
new ResizeObserver(keepToEnd).observe(beats);
$("#show-chat").onchange = keepToEnd;

function beat(beat) {
  if (!beat) return h("p.muted", "Chat and rulings will appear here.");
  return h("div.beat", h("div.lines", beat.lines.map(line)), h("div.entries", beat.entries.map(entry)));
}

function line({ at, time, channel, speaker, text, tags = [], state, in_fight, is_roll }, index, lines) {
  const position = lines
    .slice(0, index)
    .filter(isAt(at))
    .filter((other) => other.state === "entered").length;
  const words = state === "void" ? h("s", text) : is_roll ? h("mark", text) : marked(text, tags);
  const labels = [state && h(`span.pill.${state}`, state), channel && h("span.channel.muted", `[${channel}] `)];
  return button(
    `.line${in_fight ? "" : ".aside"}`,
    [h("span.number", at.line), h("span", labels, speaker && h("b", speaker), words)],
    () => (state === "entered" ? openEntered(at, position) : openLine(at)),
    { title: time ?? "" },
  );
}

/** The text, with each of its tags picked out. */
function marked(text, [tag, ...others]) {
  if (!tag) return text;
  const at = text.indexOf(tag);
  return at < 0
    ? marked(text, others)
    : [text.slice(0, at), h("mark", tag), marked(text.slice(at + tag.length), others)];
}

function entry({ at, time, code, text, parts, dice = [], guesses = [], grounds = [] }) {
  const copies = attempt(({ target }) => copy(parts, target));
  const link = (label, at) => button(".link", label, () => openLine(at));
  return h(
    `div.entry.${code ? "finding" : "ruling"}`,
    h("p", code && h("strong.label", `⚠ ${code.replaceAll("-", " ")}: `), text.replaceAll(" -> ", "\u00a0→\u00a0")),
    guesses.map((guess) => h("p.guess", guess.text, " ", link("Overrule", guess.at))),
    h(
      "p.basis",
      time && h("time", time),
      dice.every((die) => die.at.line !== at.line) && link(`line ${at.line}`, at),
      dice.map((die) => link(`line ${die.at.line}: ${die.text}`, die.at)),
    ),
    grounds.length > 0 &&
      h(
        "details.small",
        h("summary", "What this rests on"),
        grounds.map((ground) => h("p.muted", ground)),
      ),
    button(".copy.quiet", "Copy", copies, { title: "Copy for the game’s chat box" }),
  );
}
