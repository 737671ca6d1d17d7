"""Puts a fixture of version 1's saved work into the storage of the page that is open."""

STORE = """(entries) => new Promise((resolve) => {
  const revive = (name, value) => name === "data" ? new TextEncoder().encode(value) : value;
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
