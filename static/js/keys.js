// The GM's keyboard shortcuts.
let lastKey;
on("keydown", (event) => {
  const writing = event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  if (page.dataset.role !== "gm" || writing || dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (remembered.get("no-keys")) return;
  const key = event.key.toLowerCase();
  const rows = all("#order [data-choose]");
  const step = { j: 1, k: -1 }[key];
  const control = step
    ? rows[rows.findIndex((row) => row.matches("[aria-pressed=true]")) + step]
    : document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const doubled = !step && (event.repeat || (key === lastKey && page.classList.contains("settling")));
  if (!control || doubled || control.closest("details:not([open])")) return;
  event.preventDefault();
  lastKey = key;
  control.click();
});
