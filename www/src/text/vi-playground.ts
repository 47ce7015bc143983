export default import.meta.glob<object>("./{app,drafts,exchange,json,scene,share}/vi.ts", {
  eager: true,
  import: "default",
});
