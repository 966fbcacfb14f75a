/** A double click on a command counts once, and its second half presses nothing that comes up. */

// Buttons with only an icon, such as zoom and undo, are there to be pressed again and again.
const COMMAND = ".button:not(.icon, [data-repeats]), button.chip, [role=menuitem], [data-once]";

export function actOnceOnDoubleClicks() {
  let onCommand = false;
  function intercept(event: MouseEvent) {
    if (event.detail < 2) {
      if (event.type === "mousedown") onCommand = !!(event.target as Element).closest(COMMAND);
    } else if (onCommand) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  for (const type of ["mousedown", "click", "dblclick"] as const)
    addEventListener(type, intercept, { capture: true });
}
