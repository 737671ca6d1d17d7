"""Puts a fixture of saved work into the storage of the page that is open."""

# A fixture holds bytes as text: under "data" in version 1, and as {"bytes": text} in version 2.
STORE = """(entries) => new Promise((resolve) => {
  const revive = (name, value) => name === "data" && typeof value === "string"
    ? new TextEncoder().encode(value)
    : (value?.bytes === undefined ? value : new TextEncoder().encode(value.bytes));
  const opening = indexedDB.open("bpe-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("saved");
  opening.onsuccess = () => {
    const writing = opening.result.transaction("saved", "readwrite");
    for (const [key, value] of Object.entries(JSON.parse(entries, revive))) {
      writing.objectStore("saved").put(value, key);
    }
    writing.oncomplete = resolve;
  };
})"""
