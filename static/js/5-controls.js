// Tabs, the dialog, the dice keypad, and the GM's keys and dragging.
function showTab(name) {
  page.dataset.tab = name;
  for (const link of document.querySelectorAll(".tabs a")) link.ariaCurrent = link.hash === `#tab-${name}` ? "page" : null;
}
const tabInAddress = () => location.hash.match(/^#tab-(act|order|log|sheet)$/)?.[1] ?? "act";
showTab(tabInAddress());

// An open dialog is a step in the history, so Back closes it.
const dialog = byId("dialog");
let shownInDialog;
on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!dialog || ctx.target !== byId("dialog-body")) return;
  clearNotices();
  if (!dialog.open) {
    if (!history.state?.dialog) history.pushState({ dialog: true }, "");
    dialog.showModal();
  }
  if (ctx.request.action !== shownInDialog) dialog.scrollTop = 0;
  shownInDialog = ctx.request.action;
  const typed = matchMedia("(pointer: fine)").matches && dialog.querySelector(
    "[autofocus], .action > .fields :is(input:not([type=hidden], [type=checkbox]), textarea)");
  (typed || dialog.querySelector(".close")).focus({ preventScroll: true });
});
dialog?.addEventListener("close", () => {
  for (const form of dialog.querySelectorAll("form")) drafts.delete(formId(form));
  byId("dialog-body").replaceChildren();
  shownInDialog = undefined;
  if (history.state?.dialog && !leaving) history.back(); // going back would cancel a page that is loading
});
addEventListener("hashchange", () => showTab(tabInAddress()));
addEventListener("popstate", () => history.state?.dialog || dialog?.close());

function pressFace(button) {
  const { faces } = button.form.elements;
  const typed = faces.value.split(/[ ,]+/).filter(Boolean);
  button.dataset.face ? typed.push(button.dataset.face) : typed.pop();
  faces.value = typed.join(" ");
  faces.dispatchEvent(new Event("input", { bubbles: true }));
}

// The clipboard API needs HTTPS, which a home network does not have.
function copy(button) {
  byId(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
}

function tickAll(group) {
  const boxes = [...group.querySelectorAll("[type=checkbox]")];
  const wanted = !boxes.some((box) => box.checked);
  for (const box of boxes) {
    box.checked = wanted;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

on("click", ({ target }) => {
  const control = target.closest("[data-close], [data-dismiss], [data-choose], [data-face], [data-copy], [data-tick-all], .tabs a");
  const data = control?.dataset ?? {};
  if (target === dialog || "close" in data) dialog.close();
  else if ("dismiss" in data) clearNotices();
  else if ("choose" in data) choose(data.choose);
  else if ("face" in data) pressFace(control);
  else if ("copy" in data) copy(control);
  else if ("tickAll" in data) tickAll(control.parentElement);
  else if (control) showTab(control.hash.slice("#tab-".length));
});

on("input", ({ target }) => {
  if (!target.matches("[data-filter]")) return;
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const item of dialog.querySelectorAll("[data-item]")) item.hidden = !fold(item.textContent).includes(fold(target.value));
});

on("focusin", ({ target }) => target.matches("[data-in-place] input") && target.select());

let lastKey;
on("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-filter]")) {
    dialog.querySelector("button[data-item]:not([hidden]), [data-item]:not([hidden]) button")?.click();
  }
  const writing = event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  if (page.dataset.role !== "gm" || writing || dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (remembered.get("no-keys")) return;
  const key = event.key.toLowerCase();
  const rows = [...document.querySelectorAll("#order [data-choose]")];
  const step = { j: 1, k: -1 }[key];
  const control = step
    ? rows[rows.findIndex((row) => row.ariaPressed === "true") + step]
    : document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const doubled = !step && (event.repeat || (key === lastKey && page.classList.contains("settling")));
  if (!control || doubled || control.closest("details:not([open])")) return;
  event.preventDefault();
  lastKey = key;
  control.click();
});

let dragged;
function dropPlace({ target, clientY }) {
  const row = dragged && target.closest?.("[data-row]");
  if (!row) return undefined;
  const box = row.getBoundingClientRect();
  return clientY < box.top + box.height / 2 ? row : row.nextElementSibling;
}
const unmark = () => document.querySelector(".drop-here")?.classList.remove("drop-here");
on("dragstart", ({ target }) => { dragged = target.dataset?.row; });
on("dragend", unmark);
on("dragover", (event) => {
  const place = dropPlace(event);
  if (place === undefined) return;
  event.preventDefault();
  unmark();
  place?.classList.add("drop-here");
});
on("drop", (event) => {
  const place = dropPlace(event);
  if (place === undefined || place?.dataset.row === dragged) return;
  event.preventDefault();
  const form = byId("reorder");
  form.elements["with.target"].value = dragged;
  form.elements["with.before"].value = place?.dataset.row ?? "";
  form.requestSubmit();
});
