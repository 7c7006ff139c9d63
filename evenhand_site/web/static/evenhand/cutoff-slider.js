// Shows the step that the slider is on. The server has already worked out every step.

const steps = JSON.parse(document.getElementById("cutoff-steps").textContent);
const slider = document.getElementById("cutoff");
const all = (name) => document.querySelectorAll(`[data-show=${name}]`);

function show() {
  const step = steps[slider.value];
  slider.ariaValueText = `${step.cutoff}. ${step.summary}`;
  all("cutoff")[0].textContent = step.cutoff;
  all("summary")[0].textContent = step.summary;
  all("value").forEach((cell, row) => (cell.textContent = step.guardrails[row].value));
  all("state").forEach((badge, row) => {
    badge.textContent = step.guardrails[row].state;
    badge.className = `badge ${step.guardrails[row].tone}`;
  });
  all("gap").forEach((cell, row) => (cell.textContent = step.gaps[row]));
  all("cursor").forEach((line) => line.setAttribute("transform", `translate(${slider.value})`));
}

slider.disabled = false;
slider.addEventListener("input", show);
show();
