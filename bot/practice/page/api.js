// Talking to the table.

const MAX_FILE = 10 * 2 ** 20;
export const CLOSED =
  "The practice table is not answering. If it was closed, start it again with scripts/run.";

// Always resolves. A failure is a `slip`, in words for the user.
export async function post(verb, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${verb}`, { method: "POST", headers, body: JSON.stringify(body) });
    return response.ok ? await response.json() : { slip: await response.text() };
  } catch {
    return { slip: CLOSED };
  }
}

// Waits while the seat's sight is still the one that `query.seen` names.
export async function fetchSight(query, signal) {
  return (await fetch(`api/sight?${new URLSearchParams(query)}`, { signal })).json();
}

export function readFile(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE) throw new Error("A file can be at most 10 MiB, as on Discord.");
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Attach it again.`));
    reader.readAsDataURL(file);
  });
}
