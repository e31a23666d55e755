// What the gateway wrote into the page about itself.

const content = document.querySelector<HTMLMetaElement>("meta[name=site]")?.content ?? "{}";
export const site: { publicUrl: string; isSolo: boolean } = JSON.parse(content);

const isLoopback = /^(127\.[\d.]+|\[::1\]|0\.0\.0\.0|(.+\.)?localhost)$/.test(location.hostname);

/** The address of a page as another machine would open it, if one can. */
export function linkForOthers(path: string): string | undefined {
  const base = isLoopback ? site.publicUrl : location.origin + location.pathname;
  return base ? `${base}#${path}` : undefined;
}
