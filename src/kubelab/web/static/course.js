// The labs and their scores.

import { $, draw, h } from "./dom.js";
import { say } from "./words.js";

let renaming = false;
let latest;

export function showCourse(view, actions) {
  const { labs, learner, served, current, running } = (latest = view);
  const rename = (begun) => {
    renaming = begun;
    showCourse(latest, actions);
    if (begun) $("course").querySelector("input").select();
  };
  const save = async (id) => (await actions.name(id)) && rename(false);
  draw($("course"), [labs, learner, current, running, renaming], () => {
    const passed = labs.filter((lab) => lab.passed).length;
    const next = labs.find((lab) => lab.id === current && !lab.passed && !lab.exam?.over) ?? labs.find((lab) => !lab.passed && !lab.exam);
    const summary = [learner, say("passedOf", passed, labs.length), served && say("handedIn")].filter(Boolean).join(" · ");
    return [
      h("div.welcome",
        h("div", h("h2", say("headline")), h("p.dim", summary)),
        !served && (!learner || renaming ? naming(learner, save) : h("button.quiet", { onclick: () => rename(true) }, say("changeId"))),
        learner && !served && h("button", { onclick: () => download(actions) }, say("download")),
        next && h("a.button.primary", { href: `#${next.id}` }, say(next.started ? "goOn" : "begin", next.number)),
      ),
      h("ol.labs", labs.map((lab) => h("li", card(lab, running && lab.id === current)))),
    ];
  });
}

function card({ id, number, title, score, max_score, passed, started, exam }, running) {
  const mark = score == null ? started && !running && say("started") : max_score ? `${passed ? "✓ " : ""}${score}/${max_score}` : say("recorded");
  return h("a.card", { href: `#${id}` },
    h("div",
      h("small", say("lab", number)),
      exam && h("span.pill.odd", say("exam")),
      running && h("span.pill.warn", say("running")),
      mark && h(`span.pill.${passed ? "good" : ""}`, mark),
    ),
    h("b", title),
    h(`div.meter.${passed ? "good" : ""}`, h("i", { style: `width: ${(100 * score) / max_score || 0}%` })),
  );
}

function naming(learner, save) {
  const input = h("input", { value: learner, placeholder: say("yourId"), "aria-label": say("yourId"), title: say("whyId"), required: "", size: 22 });
  const onsubmit = (event) => {
    event.preventDefault();
    save(input.value.trim());
  };
  return h("form", { onsubmit }, input, " ", h("button", say("save")));
}

async function download(actions) {
  if (await actions.submit()) h("a", { href: "submission", download: "" }).click();
}
