// The figures' settings live in the address, as in ?swaps.phi=1,2,0&swaps.step=2.
// So a link gives the same picture, and each entry of the history has its own.

const address = (() => {
  // A reader turns a setting's text into its value, or into undefined if it is not allowed.
  const within = (form, least, most) => (text) => {
    const value = Number(text.replace(",", "."));
    return form.test(text) && value >= least && value <= most ? value : undefined;
  };
  const whole = (least, most) => within(/^\d+$/, least, most);
  const hundredths = (least, most) => within(/^-?\d+([.,]\d\d?)?$/, least, most);
  const number = (least, most) => within(/^\d+(\.\d+)?(e-\d+)?$/, least, most);
  const oneOf = (names) => (text) => names.find((name) => name === text);
  const list = (reader, accepts) => (text) => {
    const values = text.split(",").map(reader);
    return !values.includes(undefined) && accepts(values) ? values : undefined;
  };

  const owner = (key) => key.split(".")[0];
  const entries = () => [...new URLSearchParams(location.search)];
  const entriesOf = (name) => entries().filter(([key]) => owner(key) === name);
  // A stray key is meant for a figure, but names none of this page. Any other, such as fbclid, is
  // the search's or that of a site which linked here.
  const settingNames = new Set();
  const looksLikeOurs = (key) => /\.[a-z]+$/.test(key) || settingNames.has(key);
  const isStray = (key) => looksLikeOurs(key) && !Object.hasOwn(figuresToHandle, owner(key));
  const strays = () => entries().filter(([key]) => isStray(key));

  // The settings that the address gives to a figure, and the entries that cannot be used. Those that
  // are not given are `implied` by those that are, or else the `opening` ones. All must `agree`.
  function read(name, { opening, readers, implied = () => ({}), agree = () => true }) {
    Object.keys(readers).forEach((setting) => settingNames.add(setting));
    const own = entriesOf(name);
    const given = {};
    const unread = new Map(Object.entries(readers));
    for (const [key, text] of own) {
      const setting = key.slice(name.length + 1);
      const value = unread.get(setting)?.(text);
      if (value === undefined) return { settings: opening, refused: [[key, text]] };
      unread.delete(setting);
      given[setting] = value;
    }
    const settings = { ...opening, ...implied(given), ...given };
    return agree(settings) ? { settings, refused: [] } : { settings: opening, refused: own };
  }

  function query(name, settings, others = []) {
    const own = Object.entries(settings).map(([setting, value]) => [`${name}.${setting}`, value]);
    const parameters = new URLSearchParams([...others, ...own]);
    return `?${parameters}`.replaceAll("%2C", ",");
  }

  // Browsers refuse a page that rewrites its address too often: Safari allows 100 times in 30 s.
  // So a burst is written at once, and what follows it twice a second.
  const BURST = 30;
  const PAUSE = 500;
  const waiting = new Map();
  let spent = 0;
  let timer;

  function flush() {
    for (const [name, settings] of waiting) {
      const others = entries().filter(([key]) => owner(key) !== name && !isStray(key));
      const url = new URL(location);
      url.search = query(name, settings, others);
      history.replaceState(history.state, "", url);
      spent += 1;
    }
    waiting.clear();
  }

  function recover() {
    spent = Math.max(0, spent - 1);
    flush();
    timer = spent ? setTimeout(recover, PAUSE) : undefined;
  }

  // The entries that are for no figure are dropped, having had their message.
  function write(name, settings) {
    waiting.set(name, settings);
    if (spent < BURST) flush();
    timer ??= setTimeout(recover, PAUSE);
  }

  // A reader who follows a link must find the last settings on coming back.
  addEventListener("click", ({ target }) => target.closest("a") && flush(), true);
  addEventListener("popstate", () => waiting.clear());

  return { whole, hundredths, number, oneOf, list, entriesOf, strays, read, query, write };
})();
