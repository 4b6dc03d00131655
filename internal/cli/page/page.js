for (const trace of document.querySelectorAll(".trace")) {
  const states = [...trace.querySelectorAll(".state")];
  const steps = [...trace.querySelectorAll("nav li")];
  let current = 0;
  const show = (wanted) => {
    current = Math.max(0, Math.min(states.length - 1, wanted));
    states.forEach((state, i) => {
      state.hidden = i !== current;
      steps[i].setAttribute("aria-current", i === current);
    });
  };
  steps.forEach((step, i) => step.addEventListener("click", () => show(i)));
  for (const button of trace.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => show(current + Number(button.dataset.by)));
  }
  trace.addEventListener("keydown", (event) => show(current + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)));
  trace.querySelector("nav").hidden = false;
  show(0);
}
