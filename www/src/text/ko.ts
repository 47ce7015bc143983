export default import.meta.glob<object>(["./*/ko.ts", "!./{app,drafts,exchange,json,scene,share}/*"], {
  eager: true,
  import: "default",
});
