// The dialog that makes a link. Only the open files start ticked, as another may hold the answer.

import { byId, checkbox, copyFrom } from "./dom.js";
import { Refusal } from "./format.js";
import { linkTo } from "./links.js";

export function setUpSharing(work) {
  const dialog = byId("link-dialog");
  const [field, list, copy] = [
    dialog.querySelector("textarea"),
    byId("shared-files"),
    byId("copy-link"),
  ];
  let latest = 0;

  async function makeLink() {
    const names = [...list.querySelectorAll(":checked")].map((box) => box.value);
    const files = work.files.filter(({ name }) => names.includes(name));
    const own = ++latest;
    copy.disabled = true;
    try {
      const link = await linkTo({ files, settings: work.settings });
      if (own === latest) [field.value, copy.disabled] = [link, false];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      field.value = `No link can be made, as ${error.message}.`;
    }
  }

  list.oninput = makeLink;
  copy.onclick = () => copyFrom(field, copy);
  byId("share").onclick = async () => {
    const { program, model, file } = work.settings;
    const isOpen = (name) => [program, model, file].includes(name);
    list.replaceChildren(
      ...work.files.map(({ name }) => checkbox(name, { value: name, checked: isOpen(name) })),
    );
    await makeLink();
    dialog.showModal();
  };
}
