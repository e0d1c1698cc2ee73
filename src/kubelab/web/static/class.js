// The instructor's page: the class as it works.

import { confirmed, copyButton, otherLanguage, speak } from "./chrome.js";
import { $, clock, draw, h, pill, toast } from "./dom.js";
import { Socket } from "./socket.js";
import { say, when } from "./words.js";

const STUCK = 600;
const STATES = { working: "good", waiting: "warn", parked: "", away: "" };
const opened = () => decodeURIComponent(location.hash.slice(1));
let view;

const socket = new Socket("socket", {
  open: () => socket.ask("open", { value: opened() }),
  close: () => pill($("state"), say("offline"), "bad"),
  class(message) {
    view = message;
    pill($("state"), "");
    show();
  },
});

const labNamed = (id) => view.labs.find((lab) => lab.id === id);
const minutes = (seconds) => say("minutes", Math.floor(seconds / 60));
const tone = (score, lab) => (score == null ? "" : score === lab.max_score ? "good" : "warn");

function show() {
  speak(localStorage.language ?? "en");
  if (!view) return;
  const { learners, seats, mistakes, person } = view;
  $("title").textContent = view.title || say("class");
  $("filter").placeholder = say("find");

  const count = (state) => learners.filter((each) => each.state === state).length;
  const stuck = learners.filter((each) => each.state === "working" && each.seconds >= STUCK).length;
  const figures = [
    ["atWork", `${count("working")} / ${seats}`],
    ["inQueue", count("waiting"), "warn"],
    ["stuck", stuck, "bad"],
    ["labsPassed", learners.reduce((sum, each) => sum + each.passed, 0)],
    ["hintsUsed", learners.reduce((sum, each) => sum + each.hints, 0)],
  ];
  draw($("figures"), figures, () => figures.map(([name, value, tone]) => h("div.card", h("dt", say(name)), h(`dd.${(value && tone) || ""}`, value))));

  draw($("headings"), null, () => h("tr", ["learner", "seat", "onGoal", "forHowLong", "hints", "labs", "points"].map((name) => h("th", say(name)))));
  const wanted = $("filter").value.trim().toLowerCase();
  const order = (each) => Object.keys(STATES).indexOf(each.state);
  const listed = learners.filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(wanted)).sort((a, b) => order(a) - order(b));
  draw($("rows"), [listed, opened()], () => listed.map(row));

  draw($("mistakes"), mistakes, () => [
    h("h2", say("mistakes")),
    !mistakes.length && h("p.dim", say("noMistakes")),
    h("ol", mistakes.map(({ lab, goal, message, learners }) => h("li", h("b", learners), h("div", message, h("small", `${say("lab", labNamed(lab).number)} · ${goal}`))))),
  ]);
  $("person").hidden = !person;
  draw($("person"), person, () => person && details(person));
}

function row({ id, name, state, lab, exam, goal, seconds, hints, scores }) {
  const total = Object.values(scores).reduce((sum, score) => sum + score, 0);
  const square = (lab) => h(`i.${tone(scores[lab.id], lab)}`, { title: `${say("lab", lab.number)}: ${scores[lab.id] ?? "–"}/${lab.max_score}` });
  return h("tr", { "aria-current": id === opened() && "true" },
    h("td", h("a", { href: `#${encodeURIComponent(id)}` }, id, " ", h("small", name))),
    h("td", h(`span.pill.${STATES[state]}`, say(state)), exam?.begun && h("div", h("small", sitting(exam)))),
    h("td.goal", { title: goal }, lab && [h("small", `${say("lab", labNamed(lab).number)} `), goal]),
    h(`td.${state === "working" && seconds >= STUCK ? "warn" : ""}`, lab && goal && minutes(seconds)),
    h("td", hints || ""),
    h("td", h("div.strip", view.labs.map(square))),
    h("td", total),
  );
}

function sitting({ over, ends, checks_left }) {
  if (over) return say("examOver");
  return [ends ? say("examUntil", when(ends)) : say("exam"), checks_left != null && say("checksLeft", checks_left)].filter(Boolean).join(" · ");
}

function details({ id, name, url, labs }) {
  const revoke = async () => {
    if (!(await confirmed(say("revoke?", id), say("revoke")))) return;
    const { error, lost } = await socket.ask("revoke", { value: id });
    if (!lost) toast(error ?? say("revoked"), error ? "bad" : "good");
  };
  return [
    h("div.bar", h("h2", id, " ", h("small", name)), h("a.button", { href: "#", "aria-label": say("close") }, "✕")),
    h("div.actions", copyButton(url, say("copyLink"), ""), h("button", { onclick: revoke }, say("revoke"))),
    labs.map(({ lab, score, steps, answers, hints, solution_opened }) => [
      h("h3", `${say("lab", labNamed(lab).number)}: ${labNamed(lab).title}`, h(`span.pill.${tone(score, labNamed(lab))}`, `${score ?? "–"}/${labNamed(lab).max_score}`)),
      h("small", [say("hintCount", hints), solution_opened && say("openedSolution")].filter(Boolean).join(" · ")),
      h("ol",
        steps.map(([seconds, text]) => h("li", h("small", seconds == null ? "" : clock(seconds)), h("span", text))),
        Object.entries(answers).map(([key, value]) => h("li", h("small", "✎"), h("span", `${key}: `, h("code", value)))),
      ),
    ]),
  ];
}

$("filter").oninput = show;
$("language").onclick = () => {
  localStorage.language = otherLanguage();
  show();
};
$("renew").onclick = async () => {
  if (!(await confirmed(say("renewMine?"), say("renewMine")))) return;
  const { value } = await socket.ask("renew");
  if (value) location.replace(value);
};
addEventListener("hashchange", async () => {
  await socket.ask("open", { value: opened() });
  $("person").focus();
});
show();
