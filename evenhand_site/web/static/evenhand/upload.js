// Shows an upload's progress. Without this file, the form posts as usual.

const form = document.querySelector("[data-upload-limit]");
const errors = form.querySelector("[data-errors]");
const meter = form.querySelector("[data-progress]");
const button = form.querySelector("button");

function setBusy(busy) {
  meter.hidden = !busy;
  button.disabled = busy;
}

function refuse(...texts) {
  const notices = texts.map((textContent) =>
    Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent }),
  );
  errors.replaceChildren(...notices);
  errors.scrollIntoView({ block: "center" });
  setBusy(false);
}

function show({ loaded, total }) {
  meter.querySelector("progress").value = loaded / total;
  meter.querySelector("p").textContent =
    loaded < total ? `${Math.floor((100 * loaded) / total)}% uploaded. Keep this page open.` : "Storing the file.";
}

function finish(request) {
  if (request.status === 201) return location.assign(request.getResponseHeader("Location"));
  if (request.status === 413) return refuse(request.responseText.split("\r\n\r\n")[1] ?? "The file is too large.");
  const page = new DOMParser().parseFromString(request.responseText, "text/html");
  const texts = [...page.querySelectorAll("main [role=alert]")].map((notice) => notice.textContent);
  if (!texts.length) texts.push("The upload was not accepted. Check in another tab that you are still signed in.");
  refuse(...texts);
}

form.addEventListener("submit", (event) => {
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if (!files.length) return;
  event.preventDefault();
  if (files.reduce((bytes, file) => bytes + file.size, 0) > Number(form.dataset.uploadLimit)) {
    return refuse("That is past the upload limit. Compress it with gzip, or export fewer columns.");
  }
  const request = new XMLHttpRequest(); // fetch() reports no upload progress
  request.upload.addEventListener("progress", show);
  request.addEventListener("load", () => finish(request));
  request.addEventListener("error", () =>
    refuse("The upload was cut off: the connection dropped, or the server has no room. Try again."),
  );
  request.open("POST", form.action);
  request.setRequestHeader("X-Requested-With", "upload");
  request.send(new FormData(form));
  errors.replaceChildren();
  setBusy(true);
});

// The Back button may bring this page back as it was left.
addEventListener("pageshow", () => setBusy(false));
