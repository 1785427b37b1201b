/** A link with the ways to pass it on. Needs no App, so that other pages can use it. */
/** @import {Child} from "../ui/dom.js" */
import { copyText } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, icon, plural } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { reachOf } from "./address.js";

/** What the largest QR code holds. */
const QR_CAPACITY = 2953;
/** Chat apps limit a message to about this; some, to half of it. */
const SAFE_LENGTH = 4000;
const QR_ICON = "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v.01M14 20h.01M18 18h2v2h-2z";

/** @param {string} link @param {{title: string, more?: Child[]}} options `more` are further buttons */
export function linkPanel(link, { title, more = [] }) {
  const field = h("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": "Link",
    onfocus: () => field.select(),
  });

  async function copy() {
    await copyText(link);
    toast("Link copied.");
  }

  async function showCode() {
    const { qrCode } = await import("./qr.js");
    openDialog({ title: "Scan to open", content: qrCode(link) }).classList.add("share-code");
  }

  const warnings = [
    reachOf(link),
    link.length > SAFE_LENGTH && "Some chat apps cut links this long. Email, or a file, is safer.",
  ];
  return h(
    "div",
    { class: "stack share-link" },
    h(
      "div",
      { class: "share-field" },
      field,
      button({ label: "Copy link", icon: "link", kind: "primary", onClick: copy }),
    ),
    h(
      "p",
      { class: "muted" },
      `${plural(link.length, "character")}${link.length > QR_CAPACITY ? ", too many for a QR code" : ""}. Everything is in the link itself: nothing is uploaded.`,
    ),
    warnings.map((text) => text && h("p", { class: "share-warning" }, icon("warning"), text)),
    h(
      "div",
      { class: "share-ways" },
      "share" in navigator &&
        button({
          label: "Send…",
          icon: "share",
          kind: "outline",
          onClick: () => navigator.share({ title, url: link }),
        }),
      link.length <= QR_CAPACITY && button({ label: "QR code", icon: QR_ICON, kind: "outline", onClick: showCode }),
      more,
    ),
  );
}
