// Lets test_debugger.py use js/debugger.js as a page does, through the headless driver.
export async function fit({ beeb, commands }, { module, programs }) {
  const { Debugger } = await import(module);
  const d = new Debugger(beeb, programs);
  d.isTracking = true;
  const plain = (key, value) => (key === "piece" ? undefined : value instanceof Map ? Object.fromEntries(value) : value);
  commands.evaluate = ({ code }) => JSON.stringify(new Function("d", "beeb", `return ${code}`)(d, beeb) ?? null, plain);
}
