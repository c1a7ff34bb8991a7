import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const MARK = Decoration.mark({ class: "unread", attributes: { title: "The built-in planner will not follow this." } });

export const markUnread = StateEffect.define<[from: number, to: number][]>();

/** The marks move with the text until it has been read again. */
export const unreadMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const ranges = effects.findLast((effect) => effect.is(markUnread))?.value;
    return ranges ? Decoration.set(ranges.map(([from, to]) => MARK.range(from, to))) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
