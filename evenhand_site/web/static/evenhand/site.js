// Conveniences only: every page works without this file.

// A reload would cancel a navigation that is under way. A download starts one that never ends.
let leavingUntil = 0;
addEventListener("beforeunload", () => (leavingUntil = Date.now() + 10000));

// Follow a job, quickly at first, and reload the page when it is done.
async function follow(box, delay) {
  await new Promise((resolve) => setTimeout(resolve, delay));
  try {
    const response = await fetch(box.dataset.job, { redirect: "manual" });
    if (response.status < 500) {
      const job = response.ok ? await response.json() : { done: true };
      if (job.done) return Date.now() < leavingUntil ? follow(box, 1000) : location.reload();
      box.querySelector("progress").value = job.percent;
      box.querySelector("[data-status]").textContent = job.status;
    }
  } catch {
    // The server may be restarting; the job outlives that.
  }
  follow(box, Math.min(delay * 1.1, 2000));
}
document.querySelectorAll("[data-job]").forEach((box) => follow(box, 100));

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = document.getElementById(button.dataset.copy);
  button.hidden = !navigator.clipboard;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  });
}

for (const area of document.querySelectorAll(".drop")) {
  const input = area.querySelector("input[type=file]");
  area.addEventListener("dragover", (event) => {
    event.preventDefault();
    area.classList.add("dragging");
  });
  area.addEventListener("dragleave", () => area.classList.remove("dragging"));
  area.addEventListener("drop", (event) => {
    event.preventDefault();
    area.classList.remove("dragging");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// Ask first where a button says to, and keep a double click from sending a form twice.
document.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!button || event.defaultPrevented) return;
  const question = button.dataset.confirm;
  if (button.ariaBusy || (question && !confirm(question))) return event.preventDefault();
  button.ariaBusy = "true";
  // The page stays if the answer is a download, or if the user stops the request.
  setTimeout(() => (button.ariaBusy = null), 3000);
});

const account = document.querySelector(".account");
document.addEventListener("click", (event) => {
  if (account && !account.contains(event.target)) account.open = false;
});
document.addEventListener("keydown", (event) => {
  if (account && event.key === "Escape") account.open = false;
});
