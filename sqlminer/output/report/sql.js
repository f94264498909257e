// The buttons that copy and download the SQL.
const [copy, download, copied, script] = ["#copy", "#download", "#copied", "#sql pre"].map((at) => document.querySelector(at));

copy?.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(script.textContent);
    copied.textContent = "Copied.";
  } catch {
    getSelection().selectAllChildren(script);
    copied.textContent = "The browser would not copy it. It is selected: press Ctrl+C or ⌘C.";
  }
});

download?.addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([script.textContent], { type: "application/sql" }));
  Object.assign(document.createElement("a"), { href, download: "sqlminer.sql" }).click();
});
