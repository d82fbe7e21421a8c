// Asking Hairpin, and loading jsbeeb from it.

export const load = (name) => import(`./jsbeeb/${name}.js`);

/** Gives the answer to an action, or throws the reason that there is none. */
export async function call(action, values = {}, body = null) {
  const address = `api/${action}?${new URLSearchParams(values)}`;
  const response = await fetch(address, { method: "POST", body }).catch(() => {
    throw new Error("Hairpin is no longer running.");
  });
  if (response.status === 403) throw new Error("The Hairpin that served this page has stopped.");
  if (!response.ok) throw new Error((await response.json()).error);
  return response.json();
}
