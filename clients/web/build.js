// Builds the page into ginrummy_web/built, or into the folder that is named.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const folder = process.argv[2] ?? "ginrummy_web/built";
rmSync(folder, { recursive: true, force: true });
cpSync("static", folder, { recursive: true });

const notice = "/* Generated from clients/web by `make page`. See credits.txt for the licences. */";
const { metafile } = await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome100", "firefox100", "safari15.4"],
  banner: { js: notice, css: notice },
  legalComments: "none",
  metafile: true,
});

const bundled = Object.keys(metafile.inputs).map((path) =>
  path.match(/^node_modules\/(@.+?\/)?[^/]+/),
);
const credits = [...new Set(bundled.flatMap((found) => found?.[0] ?? []))].sort().map((path) => {
  const { name, license } = JSON.parse(readFileSync(`${path}/package.json`, "utf8"));
  const file = readdirSync(path).find((each) => /^licen[cs]e/i.test(each));
  return `${name}: ${license}\n\n${file ? readFileSync(`${path}/${file}`, "utf8") : ""}`;
});
const own = readFileSync("static/credits.txt", "utf8");
writeFileSync(`${folder}/credits.txt`, [own, ...credits].join("\n----\n"));
