// A morph must never wipe typing, move the focus or change a choice.
const drafts = new Map(); // form id -> field -> what the person entered

const formId = (form) => form?.getAttribute("id");
const draftKey = (field) => (field.type === "checkbox" ? `${field.name} ${field.value}` : field.name);

on("input", ({ target: field }) => {
  if (field.dataset.remember) remembered.set(field.dataset.remember, field.checked);
  const id = formId(field.form);
  if (!id || !field.name || field.type === "file") return;
  if (!drafts.has(id)) drafts.set(id, new Map());
  drafts.get(id).set(draftKey(field), field.type === "checkbox" ? field.checked : field.value);
});
on("reset", ({ target }) => drafts.delete(formId(target)));

// Restored by value, not by position: if a chosen target has gone, nothing is chosen in its place.
function restoreDrafts() {
  for (const [id, draft] of drafts) {
    const form = byId(id);
    if (!form && drafts.size > 30) drafts.delete(id);
    for (const field of form?.elements ?? []) {
      const value = draft.get(draftKey(field));
      if (value === undefined || field.type === "hidden") continue;
      if (field.type === "radio") field.checked = field.value === value;
      else if (field.type === "checkbox") field.checked = value;
      else if (field.value !== value) field.value = value;
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
  }
  for (const box of document.querySelectorAll("[data-remember]")) box.checked = remembered.get(box.dataset.remember);
}

function flash(element) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate([{ color: "#fff", textShadow: "0 0 .6em #e5b454", offset: 0 }], 700);
}

htmxReady.then(() => htmx.registerExtension("drafts", {
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "open" && element.matches("details")),
  htmx_before_morph_node(element, { newNode }) {
    if ("flash" in (element.dataset ?? {}) && element.textContent !== newNode.textContent) flash(element);
  },
}));
on("htmx:after:swap", restoreDrafts);

// Odds and derived values are the server's, so a changed form asks to be drawn again.
function redraw(form) {
  form?.querySelector("[data-redraw]")?.dispatchEvent(new Event("redraw"));
}
let typing;
on("input", ({ target: field }) => {
  clearTimeout(typing);
  typing = setTimeout(() => redraw(field.form), field.matches("select, [type=radio], [type=checkbox], [type=file]") ? 0 : 150);
});
