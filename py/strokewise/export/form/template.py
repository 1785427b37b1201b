"""The page around an exported form. It has no server yet, so it shows what it would send."""

from string import Template

PAGE = Template("""\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Form</title>
<style>
  :root { font: 16px/1.4 system-ui, sans-serif; color: #1f2937; background: #fff; accent-color: #2563eb; }
  * { box-sizing: border-box; }
  main { max-width: ${width}px; margin: 2rem auto; padding: 0 1rem; }
  .row { display: flex; flex-wrap: wrap; align-items: center; margin-left: var(--indent); }
  .row > div { flex: 0 1 var(--width); padding: 0.4rem; }
  .row > div:has(> p, > label) { flex-basis: auto; min-width: var(--width); }
  fieldset { padding: 0.6rem; border: 1px solid #d1d5db; border-radius: 8px; }
  p { margin: 0; }
  svg { max-width: 100%; vertical-align: middle; }
  input:not([type="radio"], [type="checkbox"]), select, textarea, button {
    width: 100%; padding: 0.5rem 0.7rem; font: inherit; border: 1px solid #6b7280; border-radius: 6px;
  }
  button { min-width: max-content; color: inherit; background: #f3f4f6; cursor: pointer; }
  output { display: block; padding: 0.4rem; font-family: monospace; white-space: pre-wrap; }
</style>
<main>
<form method="post">
$body</form>
<output></output>
</main>
<script>
  // Give the form an action, and it submits there as usual.
  document.addEventListener("submit", (event) => {
    if (document.querySelector("form[action]")) return;
    event.preventDefault();
    const secret = new Set([...document.querySelectorAll("[type=password]")].map((input) => input.name));
    document.querySelector("output").textContent = [...new FormData(event.target)]
      .map(([name, value]) => name + ": " + (secret.has(name) ? "*".repeat(value.length) : value))
      .join("\\n");
  });
</script>
</html>
""")
