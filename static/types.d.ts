/** boot.json, which the site builder writes. */
export type Boot = {
  config: { interpreter: string };
  downloads: Record<string, number>;
};
