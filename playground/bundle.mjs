// Joins the page's scripts and their packages. The manual's reader and the plots load when needed.
import { build } from "esbuild";

const common = { bundle: true, minify: true, format: "esm", target: "es2023", logLevel: "error" };

await build({
  ...common,
  entryPoints: ["page/main.js", "page/style.css"],
  entryNames: "[name]-[hash]",
  splitting: true,
  outdir: "site/scripts",
});
await build({ ...common, entryPoints: ["page/worker.js"], outfile: "worker.js" });
