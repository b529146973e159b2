// Requests go to Python, and patches to the frame come back. Silence is noticed, and named.
const GONE = "\0"; // as in frames.py
const WAITING_AFTER = 1500;
const LOST_AFTER = 10000;
const REMINDERS = [4, 10, 30]; // in checks, of which there are two a second

// What changes becomes a new object, so that a painter can skip the rest by identity.
function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    const isDict = (thing) => thing?.constructor === Object;
    if (value === GONE) delete target[key];
    else if (isDict(value) && Object.hasOwn(target, key) && isDict(target[key])) target[key] = merge({ ...target[key] }, value);
    else target[key] = value;
  }
  return target;
}

export function connect(model, { onFrame, onState }) {
  const page = Math.random().toString(36).slice(2);
  // Patched in place, so that later views and saved widget state start from the present.
  const frame = () => model.get("_frame");
  let asked = 0;
  let answered = 0;
  let ours = false;
  let silentSince = null;
  let severed = false;
  let state = "live";
  let idleChecks = 0;
  let catchUp;

  function ask(request, quietly = false) {
    if (!quietly) silentSince ??= Date.now();
    try {
      model.send({ revision: frame().revision, ...request, page, number: ++asked });
    } catch {
      severed = true; // a dead kernel's channel throws
    }
  }

  function hello(delay) {
    catchUp ??= setTimeout(() => {
      catchUp = undefined;
      ask({ type: "hello", frame: frame().id }, true);
    }, delay);
  }

  function receive(message) {
    severed = false;
    ours = message.page === page;
    if (ours) answered = message.number;
    if (answered === asked) silentSince = null;
    else if (silentSince) silentSince = Date.now();
    check();
    if (message.type === "stale") return hello(50);
    if (message.type === "frame") {
      const whole = { ...message.frame };
      Object.keys(frame()).forEach((key) => delete frame()[key]);
      Object.assign(frame(), whole);
    } else if (message.base === frame().id) merge(frame(), message.changes);
    // Unless another view of this widget has applied the patch, we have missed one.
    else if ((message.changes.id ?? message.base) !== frame().id) return hello(0);
    onFrame();
  }

  function check() {
    const silence = silentSince ? Date.now() - silentSince : 0;
    const kernel = model.widget_manager?.kernel;
    const isBusy = !severed && kernel?.status === "busy" && kernel.connectionStatus === "connected";
    const isGone = severed || kernel?.status === "dead" || (silence > LOST_AFTER && !isBusy);
    const now = silence < WAITING_AFTER ? "live" : isGone ? "lost" : "waiting";
    if (now !== state) onState((state = now));
    // A message can go astray while a kernel starts, so an idle one that owes a reply is asked again.
    idleChecks = answered < asked && !isBusy ? idleChecks + 1 : 0;
    if (REMINDERS.includes(idleChecks)) hello(0);
  }

  const sever = () => (severed = true);
  const resync = () => hello(0);
  const leave = () => ask({ type: "goodbye" }, true);
  const events = { "msg:custom": receive, "change:_frame": resync, comm_live_update: sever, "comm:close": sever };
  Object.entries(events).forEach(([name, handler]) => model.on(name, handler));
  window.addEventListener("pagehide", leave);
  const watchdog = setInterval(check, 500);
  ask({ type: "hello", frame: frame().id }, true);

  return {
    frame,
    ask,
    isWaiting: () => answered < asked,
    wasOurs: () => ours,
    close() {
      clearInterval(watchdog);
      clearTimeout(catchUp);
      window.removeEventListener("pagehide", leave);
      Object.entries(events).forEach(([name, handler]) => model.off(name, handler));
      leave();
    },
  };
}
