// Gives a step's code its `input` and `console`, and turns what it returns into JSON without losing a digit.
async (body, json, log) => {
  const { parse, stringify, rawJSON } = JSON;
  const isInexact = (value) => Number.isInteger(value) && !Number.isSafeInteger(value) && Math.abs(value) < 1e21;

  const plain = (_, value) => {
    if (typeof value === "bigint") return rawJSON(String(value));
    if (value instanceof Map) return Object.fromEntries(value);
    return value instanceof Set ? [...value] : value;
  };
  const checked = (key, value) => {
    const place = key === "" ? "" : ` (${key})`;
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`the result holds ${value}${place}`);
    if (isInexact(value)) throw new RangeError(`${value}${place} is too large to be exact; use a BigInt or text`);
    return plain(key, value);
  };
  const shown = (value) => {
    try {
      return typeof value === "object" && !(value instanceof Error) ? stringify(value, plain) : String(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  };

  const at = (level) => (...values) => log(level, values.map(shown).join(" ").toWellFormed());
  globalThis.console = { log: at("info"), info: at("info"), debug: at("info"), warn: at("warn"), error: at("error") };
  const whole = (_, value, { source }) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value;
  globalThis.input = parse(json, /[:,[]-?\d{16}|^-?\d{16}/.test(json) ? whole : undefined);

  let result;
  try {
    result = await body();
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : shown(thrown);
  }
  return stringify(result, checked);
};
