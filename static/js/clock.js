// The server keeps the time, and says with each push how much is left.
let deadline = null;

function drawClock() {
  const left = deadline === null ? null : Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  for (const clock of all(".clock")) {
    clock.hidden = left === null;
    clock.classList.toggle("late", left !== null && left <= 10);
    if (clock.textContent !== String(left)) clock.textContent = left;
  }
}

function setClock(milliseconds = null) {
  deadline = milliseconds === null ? null : performance.now() + milliseconds;
  drawClock();
}
setInterval(() => deadline === null || drawClock(), 250);
