// Lists that survive closing the page. They belong to the signed-in user, with one storage key per
// item so that two tabs never overwrite each other.

const memory = new Map(); // Used when storage is full or forbidden.
let lastStamp = 0;

export const user = () => document.querySelector("#app")?.dataset.user ?? "";

// crypto.randomUUID needs a secure context, which a table's Wi-Fi is not.
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function stored() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function read(id) {
  try {
    return JSON.parse(memory.get(id) ?? localStorage.getItem(id));
  } catch {
    return null;
  }
}

export class List {
  constructor(name) {
    this.name = name;
  }

  get prefix() {
    return `tablee:${user()}:${this.name}:`;
  }

  all() {
    const ids = [...new Set([...stored(), ...memory.keys()])].filter((id) => id.startsWith(this.prefix));
    return ids.sort().map(read).filter(Boolean);
  }

  // Whether closing the page would lose something.
  get fragile() {
    return [...memory.keys()].some((id) => id.startsWith(this.prefix));
  }

  add(item) {
    // Later than everything listed, even if the clock has been set back.
    lastStamp = Math.max(Date.now(), lastStamp + 1, (this.all().at(-1)?.stamp ?? 0) + 1);
    const added = { ...item, stamp: lastStamp, id: `${this.prefix}${lastStamp}:${randomKey()}` };
    try {
      localStorage.setItem(added.id, JSON.stringify(added));
    } catch {
      memory.set(added.id, JSON.stringify(added));
    }
    return added;
  }

  remove(id) {
    if (!memory.delete(id) && read(id)) localStorage.removeItem(id);
  }
}
