// The GM drags a row to another place in the order.
let dragged;

function dropPlace({ target, clientY }) {
  const row = dragged && target.closest?.("[data-row]");
  if (!row) return undefined;
  const box = row.getBoundingClientRect();
  return clientY < box.top + box.height / 2 ? row : row.nextElementSibling;
}
const unmark = () => document.querySelector(".drop-here")?.classList.remove("drop-here");

on("dragstart", ({ target, dataTransfer }) => {
  dragged = target.dataset?.row;
  if (dragged) dataTransfer.setData("text/plain", target.querySelector(".name").textContent); // WebKit starts no empty drag
});
on("dragend", () => {
  dragged = undefined;
  unmark();
});
for (const type of ["dragenter", "dragover"]) {
  on(type, (event) => {
    const place = dropPlace(event);
    if (place === undefined) return;
    event.preventDefault();
    unmark();
    place?.classList.add("drop-here");
  });
}
on("drop", (event) => {
  const place = dropPlace(event);
  if (place === undefined) return;
  event.preventDefault();
  if (place?.dataset.row === dragged) return;
  const form = byId("reorder");
  form.elements["with.target"].value = dragged;
  form.elements["with.before"].value = place?.dataset.row ?? "";
  form.requestSubmit();
});
