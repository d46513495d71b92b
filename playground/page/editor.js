// CodeMirror, with a history for each file that it has shown.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const notTyped = Annotation.define();

export class Editor {
  #states = new WeakMap();
  #file = null;
  #isTyping = false;

  constructor(parent, label, onEdit) {
    this.extensions = [
      basicSetup,
      python(),
      EditorView.lineWrapping,
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter), // style.css has the colours, for light and for dark
      keymap.of([indentWithTab]),
      Prec.high(keymap.of([{ key: "Mod-Enter", run: () => true }])), // the page takes that key
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || update.transactions.some((each) => each.annotation(notTyped)))
          return;
        this.#isTyping = true;
        onEdit(update.state.doc.toString());
        this.#isTyping = false;
        this.mark([]);
      }),
    ];
    this.view = new EditorView({ parent });
  }

  show(file) {
    const { view } = this;
    if (this.#isTyping) this.#file = file; // typing in a built-in model has made a copy of it
    if (file !== this.#file) {
      if (this.#file) this.#states.set(this.#file, view.state);
      view.setState(this.#states.get(file) ?? this.#newState(file));
      this.#file = file;
    }
    const text = view.state.toText(file?.text ?? "");
    if (file && !text.eq(view.state.doc)) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: notTyped.of(true),
      });
    }
  }

  /** Underline each error's line, and bring the first into view. */
  mark(errors) {
    const { doc } = this.view.state;
    const marks = errors
      .filter(({ line }) => Number.isInteger(line) && line >= 1)
      .map(({ line, message }) => {
        const { from, to, text } = doc.line(Math.min(line, doc.lines));
        return {
          from: from + text.search(/\S|$/),
          to,
          severity: "error",
          message: String(message),
        };
      });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    if (marks.length) this.view.dispatch({ effects: EditorView.scrollIntoView(marks[0].from) });
  }

  #newState(file) {
    if (file) return EditorState.create({ doc: file.text, extensions: this.extensions });
    return EditorState.create({
      doc: "There is no file here. The File menu has starters.",
      extensions: EditorView.editable.of(false),
    });
  }
}
