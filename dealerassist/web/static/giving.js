// Ways out of the page for a file or some text. A browser shares and copies only during the tap itself.

export function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Over plain HTTP no browser can share, and some never can.
export async function share(file) {
  if (!navigator.canShare?.({ files: [file] })) return save(file);
  try {
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    // Those two mean that the user closed the list of apps, and that it is already open.
    if (name !== "AbortError" && name !== "InvalidStateError") save(file);
  }
}

// Says whether it worked. Unlike `navigator.clipboard`, this way is open over plain HTTP.
export function copy(text) {
  const [field, focused] = [document.getElementById("copied"), document.activeElement];
  Object.assign(field, { value: text, hidden: false }).focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.hidden = true;
  focused.focus({ preventScroll: true });
  return isCopied;
}
