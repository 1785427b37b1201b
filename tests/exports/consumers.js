// The programs that open our exports, bundled into one page. Each function says what its program made of a file.
import { exportToSvg, loadFromBlob } from "@excalidraw/excalidraw";
import { Graph, ModelXmlSerializer } from "@maxgraph/core";
import mermaid from "mermaid";

/** @param {string} text */
async function excalidraw(text) {
  const scene = await loadFromBlob(new Blob([text], { type: "application/json" }), null, null);
  document.body.replaceChildren(await exportToSvg({ ...scene, skipInliningFonts: true }));
  return scene.elements;
}

/** @param {string} text */
function drawio(text) {
  const host = document.createElement("div");
  document.body.replaceChildren(host);
  const graph = new Graph(host);
  const model = new DOMParser().parseFromString(text, "text/xml").querySelector("mxGraphModel");
  new ModelXmlSerializer(graph.getDataModel()).import(/** @type {Element} */ (model).outerHTML);
  return graph
    .getDefaultParent()
    .getDescendants()
    .slice(1)
    .map((cell) => {
      const state = graph.getView().getState(cell);
      return {
        id: cell.id,
        parent: cell.parent?.id,
        source: cell.source?.id,
        target: cell.target?.id,
        style: cell.style,
        shown: state?.text?.node.textContent ?? "",
        value: cell.value,
        box: state && [state.x, state.y, state.x + state.width, state.y + state.height],
        route: state?.absolutePoints.map((point) => [point?.x, point?.y]),
      };
    });
}

/** @param {string} text */
async function renderMermaid(text) {
  await mermaid.parse(text);
  document.body.innerHTML = (await mermaid.render("chart", text)).svg;
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];
  /** @param {Element} group */
  const textOf = (group) => {
    const lines = [...group.querySelectorAll("text > tspan")];
    return (lines.length ? lines : [group]).map((line) => line.textContent.trim()).join("\n");
  };
  /** @param {Element} group */
  const describe = (group) => ({ id: group.getAttribute("data-id"), text: textOf(group) });
  const labels = new Map(all(".edgeLabel").map((group) => [group.getAttribute("data-id"), textOf(group)]));
  const edges = all(".edge").map((group) => {
    const id = group.getAttribute("data-id") ?? "";
    const [, source, target] = id.split("_");
    const heads = group.querySelectorAll(".marker").length;
    return { source, target, heads, text: labels.get(id), dashed: group.matches(".edge-pattern-dotted") };
  });
  return { nodes: all(".node").map(describe), clusters: all(".cluster").map(describe), edges };
}

Object.assign(window, { consumers: { excalidraw, drawio, mermaid: renderMermaid } });
