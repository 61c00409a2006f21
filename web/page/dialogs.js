// A click beside a dialog closes it.

/** @param {HTMLDialogElement} dialog */
export function closeFromBeside(dialog) {
  /** @param {MouseEvent} event */
  const isBeside = ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isInside = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
    return target === dialog && !isInside;
  };
  // Selecting text may end beside the dialog too, and that also counts as a click.
  let beganBeside = false;
  dialog.addEventListener("pointerdown", (event) => (beganBeside = isBeside(event)));
  dialog.addEventListener("click", (event) => beganBeside && isBeside(event) && dialog.close());
}
