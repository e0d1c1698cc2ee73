// Beside the terminal: the brief, the answers, the goals, the debrief and the solution.

import { $, draw, h } from "./dom.js";
import { goals } from "./goals.js";
import { command, prose } from "./prose.js";
import { offerTab, selectTab } from "./tabs.js";
import { say } from "./words.js";

let shown;
let saving = Promise.resolve(true);

export function showGuide(view, actions) {
  const { page } = view;
  if (shown !== (shown = page.id)) {
    selectTab("brief");
    $("brief").scrollTop = 0;
  }
  draw($("story"), page.brief, () => (page.brief ? prose(page.brief) : h("p.dim", say("briefLater"))));
  showAnswers(page, actions);

  const next = view.labs.find((lab) => lab.number > page.number && !lab.passed);
  const checking = view.busy === "check" && (view.doing || say("busy_check"));
  draw($("goals"), [page, next, checking], () => goals(page, next, checking));
  $("score").textContent = page.result?.max_score ? `${page.result.score}/${page.result.max_score}` : "";

  offerTab("debrief", page.debrief);
  draw($("debrief"), [page.debrief, page.played], () => [
    prose(page.debrief),
    page.played && h("p", h("button.primary", { onclick: actions.play }, say("play"))),
    page.played?.length > 0 && h("div.command", h("pre", page.played.join("\n"))),
  ]);
  offerTab("solution", page.solution != null);
  draw($("solution"), page.solution, () =>
    page.solution ? command(page.solution.trim()) : [h("p", say("tryFirst")), h("button", { onclick: actions.solution }, say("showSolution"))],
  );

  const free = !view.busy && !view.offline && page.open && (page.exam?.begun ?? true);
  const left = page.exam?.checks_left;
  $("check").firstChild.textContent = left == null ? say("check") : say("checkLeft", left);
  $("check").ariaDisabled = !free || left === 0;
  $("reset").ariaDisabled = !free || !page.started;
  $("stop").ariaDisabled = Boolean(view.offline) || !(view.place || (view.running && !view.busy));
  $("hint").hidden = !page.has_hints;
}

function showAnswers({ id, questions, answers, unreadable, open }, actions) {
  draw($("answers"), [id, questions, unreadable], () => [
    Object.keys(questions).length > 0 && h("h2", say("answers")),
    unreadable && h("p.banner.bad", unreadable),
    Object.entries(questions).map(([key, question]) => field(key, question, actions)),
  ]);
  for (const input of $("answers").querySelectorAll("input")) {
    const value = answers[input.name] ?? "";
    input.disabled = !open;
    if (input.defaultValue === value) continue;
    const typing = input === document.activeElement && input.value !== input.defaultValue;
    input.defaultValue = value;
    if (!typing) [input.value, input.ariaInvalid, input.nextSibling.value] = [value, false, input.ariaInvalid === "true" ? "" : input.nextSibling.value];
  }
}

function field(key, { ask, choices }, actions) {
  const note = h("output");
  const input = h("input", { name: key, list: `choices-${key}`, placeholder: key, maxlength: 500, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  input.save = async () => {
    input.value = input.value.trim() || input.defaultValue;
    if (input.value === input.defaultValue && input.ariaInvalid !== "true") return true;
    const { error, lost } = input.value === input.defaultValue ? {} : await actions.answer(key, input.value);
    const problem = lost ? say("offline") : error;
    [note.value, note.className, input.ariaInvalid] = [problem ?? say("saved"), problem ? "bad" : "good", Boolean(problem)];
    if (problem) note.scrollIntoView({ block: "nearest" });
    return !problem;
  };
  input.onchange = () => (saving = input.save());
  return h("label", h("span", ask), input, note, h("datalist", { id: `choices-${key}` }, choices.map(([value]) => h("option", { value }))));
}

/** Whether every answer on the page is the one that a check would read. If not, the first that is not gets the focus. */
export async function saveAnswers() {
  await saving;
  for (const input of $("answers").querySelectorAll("input")) {
    if (await input.save()) continue;
    selectTab("brief");
    input.focus();
    return false;
  }
  return true;
}

/** The answer that is being typed, as far as it has got. The field is left alone, so that the typing can go on. */
export function saveDraft(actions) {
  const input = $("answers").querySelector("input:focus");
  const value = input?.value.trim();
  if (value && value !== input.defaultValue) actions.answer(input.name, value);
}

$("answers").onsubmit = (event) => event.preventDefault();
