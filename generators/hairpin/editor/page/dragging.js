// An edit that follows the pointer, and is made when it is let go.

import { toast } from "./dom.js";
import { call, change, inTurn, latestOnly } from "./requests.js";
import { store, update } from "./store.js";

const RETREATS = 3;

/**
 * `editFor(values)` describes the edit for a list of numbers, which starts as `from`. Where the lap
 * cannot follow, it goes as far as it can. `onEnd` is called however the drag ends.
 */
export function startDrag(editFor, from, onEnd = () => {}) {
  const { era } = store;
  let [wanted, asked, reached] = [from, from, from];
  let isOver = false;
  const isAtStart = (values) => values.every((value, index) => value === from[index]);

  async function reach() {
    if (wanted === asked || era !== store.era) return;
    asked = wanted;
    let tried = asked;
    for (let attempt = 0; attempt <= RETREATS && wanted === asked; attempt++) {
      const { scene, refusal } = await preview(tried).catch((e) => ({ refusal: e.message }));
      if (isOver && wanted === from) return; // It was cancelled meanwhile
      if (!attempt) toast(refusal ?? "", "error");
      if (scene) {
        reached = tried;
        return update("scene", { scene });
      }
      tried = tried.map((value, index) => (value + reached[index]) / 2);
    }
  }

  async function preview(values) {
    if (isAtStart(values)) return store.file;
    return call("preview", { revision: store.file.revision, ...editFor(values) });
  }

  const follow = latestOnly(() => inTurn(() => isOver || reach()));

  function end() {
    isOver = true;
    if (store.drag === drag) store.drag = null;
  }

  const drag = {
    move(values) {
      if (isOver) return;
      store.drag = drag;
      wanted = values;
      follow();
    },
    drop() {
      if (isOver) return;
      end();
      const last = async () => {
        await reach();
        return isAtStart(reached) ? null : editFor(reached);
      };
      change("edit", last, { era }).then(onEnd);
    },
    cancel() {
      end();
      wanted = from;
      toast("");
      update("scene", { scene: store.file.scene });
      onEnd();
    },
  };
  return drag;
}
