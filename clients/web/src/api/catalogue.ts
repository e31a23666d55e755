import { signal } from "@preact/signals";
import type { GetCatalogueResponse } from "v1/matchmaker";

/** The presets, options and house bots. It is loaded before any page is drawn. */
export const catalogue = signal<GetCatalogueResponse>();
